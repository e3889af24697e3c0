import sys

import lines
from kafka import KafkaConsumer, KafkaProducer

role, bootstrap, topic, *rest = sys.argv[1:]
servers = bootstrap.split(",")

if role == "produce":
    codec = None if rest[0] == "none" else rest[0]
    producer = KafkaProducer(
        bootstrap_servers=servers, compression_type=codec, **({"acks": "all"} if rest[1] == "all" else {})
    )
    for line, key, value in lines.to_send():
        sent = producer.send(topic, value=value, key=key, headers=lines.HEADERS)
        sent.add_callback(lambda _, line=line: lines.report(line))
        sent.add_errback(lambda error, line=line: lines.report(line, error))
    producer.flush()
    producer.close()
else:
    consumer = KafkaConsumer(topic, bootstrap_servers=servers, group_id=rest[0], auto_offset_reset="earliest")
    running = lines.input_is_open()
    while running():
        for records in consumer.poll(timeout_ms=200).values():
            for record in records:
                lines.show(record.key, record.value, record.headers)
    consumer.close()
