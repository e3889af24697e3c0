# A controller that is frozen past its session is deposed, and registers again as a follower.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2]] }
  - createTopic: { name: orders, assignment: [[1, 2], [2, 1]] }
  - wait: 2s
  - freeze: { node: broker-1, for: 20s }
  - wait: 32s
