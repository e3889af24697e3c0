# A deletion waits for a broker that is down, and ends when it returns.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[1, 2], [2, 1]] }
  - wait: 2s
  - stop: broker-2
  - wait: 6s
  - deleteTopic: orders
  - wait: 6s
  - restart: broker-2
  - wait: 8s
