# A static member that restarts within its session causes no rebalance; one that stays away does.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: static, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: static, topics: [static], config: { heartbeat.interval.ms: 1000, group.instance.id: c1, session.timeout.ms: 10000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: static, topics: [static], config: { heartbeat.interval.ms: 1000, group.instance.id: c2, session.timeout.ms: 10000 } }
  - wait: 9s
  - stop: c2
  - wait: 3s
  - restart: c2
  - wait: 6s
  - stop: c2
  - wait: 15s
