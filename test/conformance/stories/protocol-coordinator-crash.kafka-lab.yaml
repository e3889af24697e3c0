# A new coordinator loads the epochs and assignments of a consumer group from the log, and nobody loses a partition.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
  group.consumer.heartbeat.interval.ms: 1000
  group.consumer.min.heartbeat.interval.ms: 1000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: orders, assignment: [[1], [1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { group.protocol: consumer } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: billing, topics: [orders], config: { group.protocol: consumer } }
  - wait: 8s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  - wait: 3s
  - crash: broker-2
  - wait: 3s
  - produce: { producer: p1, topic: orders, values: [a2, b2], spread: round-robin }
  - wait: 16s
  - stop: c2
  - wait: 7s
