# A batch that is sent again after a failover is stored twice, unless the producer is idempotent.
brokers: 3
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 12000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1, 3], [2, 1, 3]] }
  - startProducer: { name: p1 }
  - startProducer: { name: p2, config: { enable.idempotence: false } }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1], partition: 0 }
  - produce: { producer: p2, topic: orders, values: [b1], partition: 1 }
  - wait: 4s
  # Broker 1 copies the next batches, but the leader cannot acknowledge them without broker 3.
  - freeze: { node: broker-3, for: 5s }
  - wait: 1s
  - produce: { producer: p1, topic: orders, values: [a2], partition: 0 }
  - produce: { producer: p2, topic: orders, values: [b2], partition: 1 }
  - wait: 3s
  - crash: broker-2
  - wait: 26s
