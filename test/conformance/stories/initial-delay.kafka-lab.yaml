# Each join during the initial delay extends it, so staggered consumers share the first generation.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: delay, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startConsumer: { name: c1, group: delay, topics: [delay], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: delay, topics: [delay], config: { heartbeat.interval.ms: 1000 } }
  - wait: 3s
  - startConsumer: { name: c3, group: delay, topics: [delay], config: { heartbeat.interval.ms: 1000 } }
  - wait: 10s
