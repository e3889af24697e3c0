# When the group leader crashes, the other member leads the next generation.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: succession, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: succession, topics: [succession], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: succession, topics: [succession], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 9s
  - crash: c1
  - wait: 15s
  - restart: c1
  - wait: 6s
