# A broker that restarts while its old session lives cannot register until that has ended.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
  broker.session.timeout.ms: 24000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1]] }
  - wait: 2s
  - crash: broker-2
  - restart: broker-2
  - wait: 36s
