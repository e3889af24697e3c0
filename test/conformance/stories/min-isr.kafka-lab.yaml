# Below min.insync.replicas acks=all is refused, and what acks=1 writes stays unread until the ISR grows.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[1, 2]], config: { min.insync.replicas: 2 } }
  - startProducer: { name: p1, config: { retries: 0, enable.idempotence: false } }
  - startProducer: { name: p2, config: { acks: 1 } }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1] }
  - wait: 3s
  - stop: broker-2
  - wait: 8s
  - produce: { producer: p1, topic: orders, values: [a2] }
  - produce: { producer: p2, topic: orders, values: [a3] }
  - wait: 6s
  - restart: broker-2
  - wait: 12s
