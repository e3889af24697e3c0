# A rolling restart of an eager group takes two rebalances a member, and each revokes everything.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: rolling-eager, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: rolling-eager, topics: [rolling-eager], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: rolling-eager, topics: [rolling-eager], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - rollingRestart: { group: rolling-eager, down: 4s, pause: 6s }
  - wait: 21s
