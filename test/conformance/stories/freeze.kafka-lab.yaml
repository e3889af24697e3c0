# A consumer that is frozen past its session is removed, and finds out when it thaws.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: freeze, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: freeze, topics: [freeze], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: freeze, topics: [freeze], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 8000, enable.auto.commit: false } }
  - wait: 10s
  - freeze: { node: c2, for: 14s }
  - wait: 20s
