# The group leader notices new partitions at its next metadata refresh, and rebalances.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: growth, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: growth, topics: [growth], config: { heartbeat.interval.ms: 1000, metadata.max.age.ms: 16000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: growth, topics: [growth], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - addPartitions: { topic: growth, total: 4 }
  - wait: 18s
