# An active controller that stops cleanly resigns, and the next is elected without a timeout.
mode: kraft
brokers: 1
controllers: 3
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[1]] }
  - wait: 3s
  - stop: controller
  - wait: 7s
  - createTopic: { name: later, assignment: [[1]] }
  - wait: 2s
