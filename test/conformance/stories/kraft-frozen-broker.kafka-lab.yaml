# A broker that pauses past its session is fenced, and unfenced when it wakes, without registering again.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1], [1, 2]] }
  - wait: 2s
  - freeze: { node: broker-2, for: 18s }
  - wait: 26s
