# Under the consumer protocol a partition is revoked before it is given, and a leave revokes nothing of the others.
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
  - createTopic: { name: new-join, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-join, topics: [new-join], config: { group.protocol: consumer } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-join, topics: [new-join], config: { group.protocol: consumer } }
  - wait: 8s
  - stop: c2
  - wait: 6s
