# A second process with the same group.instance.id takes over, and the first is fenced.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: fenced, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: fenced, topics: [fenced], config: { heartbeat.interval.ms: 1000, group.instance.id: c1 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: fenced, topics: [fenced], config: { heartbeat.interval.ms: 1000, group.instance.id: c2, enable.auto.commit: false } }
  - wait: 9s
  - startConsumer: { name: c3, group: fenced, topics: [fenced], config: { heartbeat.interval.ms: 1000, group.instance.id: c2 } }
  - wait: 10s
