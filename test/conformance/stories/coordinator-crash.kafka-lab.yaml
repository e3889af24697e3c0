# A new coordinator loads the group and its offsets from the log, with no rebalance.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: orders, assignment: [[1], [1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  - wait: 3s
  - crash: broker-2
  - wait: 3s
  - produce: { producer: p1, topic: orders, values: [a2, b2], spread: round-robin }
  - wait: 20s
  - stop: c2
  - wait: 6s
