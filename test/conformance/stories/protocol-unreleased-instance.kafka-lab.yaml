# A second member with the instance id of a live one is refused, where the classic protocol fences the first.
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
  - createTopic: { name: new-fenced, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-fenced, topics: [new-fenced], config: { group.protocol: consumer, group.instance.id: one } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-fenced, topics: [new-fenced], config: { group.protocol: consumer, group.instance.id: one } }
  - wait: 5s
