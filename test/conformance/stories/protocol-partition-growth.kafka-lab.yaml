# The coordinator notices new partitions at the next heartbeat, and gives them out with nothing revoked.
mode: kraft
brokers: 1
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
  group.consumer.heartbeat.interval.ms: 1000
  group.consumer.min.heartbeat.interval.ms: 1000
  group.consumer.session.timeout.ms: 10000
  group.consumer.min.session.timeout.ms: 10000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: new-growth, assignment: [[1], [1]] }
  - startConsumer: { name: c1, group: new-growth, topics: [new-growth], config: { group.protocol: consumer, group.remote.assignor: range } }
  - wait: 6500ms
  - addPartitions: { topic: new-growth, total: 4 }
  - wait: 8s
