# A static member leaves with epoch -2 and gets its partitions back; one that stays away is removed.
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
  - createTopic: { name: new-static, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-static, topics: [new-static], config: { group.protocol: consumer, group.instance.id: c1 } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-static, topics: [new-static], config: { group.protocol: consumer, group.instance.id: c2 } }
  - wait: 8s
  - stop: c2
  - wait: 4s
  - restart: c2
  - wait: 5s
  - stop: c2
  - wait: 16s
