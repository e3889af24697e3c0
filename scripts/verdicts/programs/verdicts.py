"""Says of each config on standard input whether librdkafka, kafka-python or aiokafka accepts it."""
import asyncio
import os
import re
import sys
import uuid

import aiokafka
import confluent_kafka
import kafka
from aiokafka.coordinator.assignors import range as aio_range, roundrobin as aio_roundrobin
from kafka.coordinator.assignors import cooperative_sticky, range as py_range, roundrobin as py_roundrobin

JUDGE, BOOTSTRAP = sys.argv[1:]
ASSIGNORS = {
    'kafka-python': {
        'range': py_range.RangePartitionAssignor,
        'roundrobin': py_roundrobin.RoundRobinPartitionAssignor,
        'cooperative-sticky': cooperative_sticky.CooperativeStickyAssignor,
    },
    'aiokafka': {
        'range': aio_range.RangePartitionAssignor,
        'roundrobin': aio_roundrobin.RoundRobinPartitionAssignor,
    },
}


def typed(name, text):
    if name == 'partition_assignment_strategy':
        return [ASSIGNORS[JUDGE][each] for each in text.split(',')]
    return int(text) if text.isdigit() else {'true': True, 'false': False}.get(text, text)


def with_librdkafka(is_consumer, connects, config):
    config = {**config, 'bootstrap.servers': BOOTSTRAP, 'log_level': 0}
    if not is_consumer:
        producer = confluent_kafka.Producer(config)
        return connects and producer.init_transactions(60)
    consumer = confluent_kafka.Consumer({**config, 'group.id': str(uuid.uuid4())})
    try:
        if connects:
            consumer.subscribe(['verdicts'])
        while connects and not consumer.assignment():
            message = consumer.poll(0.1)
            if message and message.error():
                raise confluent_kafka.KafkaException(message.error())
    finally:
        consumer.close()


def with_kafka_python(is_consumer, connects, config):
    if is_consumer:
        client = kafka.KafkaConsumer(bootstrap_servers=BOOTSTRAP, group_id=str(uuid.uuid4()), **config)
    else:
        client = kafka.KafkaProducer(bootstrap_servers=BOOTSTRAP, **config)
    try:
        if connects and is_consumer:
            client.subscribe(['verdicts'])
            while not client.assignment():
                client.poll(100)
        elif connects:
            client.init_transactions()
    finally:
        client.close()


async def with_aiokafka(is_consumer, connects, config):
    if is_consumer:
        client = aiokafka.AIOKafkaConsumer('verdicts', bootstrap_servers=BOOTSTRAP, group_id=str(uuid.uuid4()), **config)
    else:
        client = aiokafka.AIOKafkaProducer(bootstrap_servers=BOOTSTRAP, **config)
    if connects:
        await asyncio.wait_for(client.start(), 60)
        await client.stop()


for line in sys.stdin:
    role, *pairs = line.split()
    given = dict(pair.split('=') for pair in pairs)
    case = (role.startswith('consumer'), role.endswith('+'))
    try:
        if JUDGE == 'librdkafka':
            with_librdkafka(*case, given)
        else:
            given = {name: typed(name, text) for name, text in given.items()}
            with_kafka_python(*case, given) if JUDGE == 'kafka-python' else asyncio.run(with_aiokafka(*case, given))
        print('accepted', flush=True)
    except Exception as error:
        text = ' '.join(f'{type(error).__name__} {error}'.split())
        is_rejected = re.search(r'invalid.?(session|transaction).?timeout', text, re.IGNORECASE)
        print('rejected:' if is_rejected else 'refused:', text, flush=True)
os._exit(0)
