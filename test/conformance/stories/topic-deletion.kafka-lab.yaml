# A deleted topic leaves ZooKeeper, and its consumers rebalance without it.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: kept, assignment: [[1, 2]] }
  - createTopic: { name: deleted, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: deletion, topics: [kept, deleted], config: { heartbeat.interval.ms: 1000, allow.auto.create.topics: false, enable.auto.commit: false } }
  - wait: 7s
  - produce: { producer: p1, topic: kept, values: [a1] }
  - produce: { producer: p1, topic: deleted, values: [b1], partition: 0 }
  - wait: 4s
  - deleteTopic: deleted
  - wait: 10s
