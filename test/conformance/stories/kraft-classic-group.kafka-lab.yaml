# The new coordinator runs a classic group through joins, a leave and a session timeout.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
  group.consumer.heartbeat.interval.ms: 1000
  group.consumer.min.heartbeat.interval.ms: 1000
  group.consumer.session.timeout.ms: 10000
  group.consumer.min.session.timeout.ms: 10000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: classic-on-4, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: classic-on-4, topics: [classic-on-4], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: classic-on-4, topics: [classic-on-4], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 9s
  - stop: c2
  - wait: 5s
  - restart: c2
  - wait: 6s
  - crash: c2
  - wait: 15s
