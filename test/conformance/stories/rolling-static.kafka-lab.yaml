# A rolling restart of static members takes no rebalance.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: rolling-static, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: rolling-static, topics: [rolling-static], static: true, config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: rolling-static, topics: [rolling-static], static: true, config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - rollingRestart: { group: rolling-static, down: 4s, pause: 6s }
  - wait: 21s
