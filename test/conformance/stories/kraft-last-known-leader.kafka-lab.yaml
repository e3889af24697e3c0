# The only replica in sync is no longer eligible after its crash, and leads again as the last known leader.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2]] }
  - wait: 2s
  - crash: broker-2
  - wait: 15s
  - restart: broker-2
  - wait: 6s
