# A member that pauses past its session has lost its partitions when it wakes, and joins again.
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
  - createTopic: { name: new-freeze, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-freeze, topics: [new-freeze], config: { group.protocol: consumer } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-freeze, topics: [new-freeze], config: { group.protocol: consumer } }
  - wait: 8s
  - freeze: { node: c2, for: 16s }
  - wait: 25s
