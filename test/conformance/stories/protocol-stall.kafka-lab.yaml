# A member that stalls past max.poll.interval.ms leaves by itself, and joins again when it polls.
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
  - createTopic: { name: new-stall, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: new-stall, topics: [new-stall], config: { group.protocol: consumer, max.poll.interval.ms: 6000 } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-stall, topics: [new-stall], config: { group.protocol: consumer, max.poll.interval.ms: 6000 } }
  - wait: 8s
  - stall: { consumer: c2, for: 13s }
  - wait: 21s
