# A classic group moves over to the consumer protocol one member at a time.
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
  - createTopic: { name: new-moved, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-moved, topics: [new-moved], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7500ms
  - startConsumer: { name: c2, group: new-moved, topics: [new-moved], config: { group.protocol: consumer } }
  - wait: 9s
  - stop: c1
  - wait: 6500ms
  - startConsumer: { name: c3, group: new-moved, topics: [new-moved], config: { group.protocol: consumer } }
  - wait: 8s
