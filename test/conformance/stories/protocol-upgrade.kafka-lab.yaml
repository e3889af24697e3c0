# A live classic group turns into a consumer group when the first new member joins, and back when it leaves.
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
  - createTopic: { name: new-upgrade, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-upgrade, topics: [new-upgrade], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7500ms
  - startConsumer: { name: c2, group: new-upgrade, topics: [new-upgrade], config: { group.protocol: consumer } }
  - wait: 9s
  - stop: c2
  - wait: 7s
