import sys

import lines
from confluent_kafka import Consumer, Producer

role, bootstrap, topic, *rest = sys.argv[1:]
settings = {"bootstrap.servers": bootstrap}

if role == "produce":
    producer = Producer({**settings, "compression.type": rest[0], **({"acks": "all"} if rest[1] == "all" else {})})
    for line, key, value in lines.to_send():
        done = lambda error, _, line=line: lines.report(line, error)
        producer.produce(topic, value, key, headers=lines.HEADERS, on_delivery=done)
        producer.poll(0)
    producer.flush()
elif role == "transact":
    producer = Producer({**settings, "transactional.id": rest[0]})
    producer.init_transactions()
    producer.begin_transaction()
    for line, key, value in lines.to_send():
        if ":" in line:
            producer.produce(topic, value, key, headers=lines.HEADERS)
            continue
        # An abort would drop what is not sent yet.
        producer.flush()
        (producer.commit_transaction if line == "commit" else producer.abort_transaction)()
        producer.begin_transaction()
else:
    if role == "reconcile":
        settings["group.protocol"] = "consumer"
    # It reads only committed records by default.
    consumer = Consumer({**settings, "group.id": rest[0], "auto.offset.reset": "earliest"})
    consumer.subscribe([topic])
    running = lines.input_is_open()
    while running():
        message = consumer.poll(0.2)
        if message is None:
            continue
        if message.error():
            print(message.error(), file=sys.stderr)
        else:
            lines.show(message.key(), message.value(), message.headers())
    consumer.close()
