# A broker that restarts while its old session lives ends itself; after the expiry it starts.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 45000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1]] }
  - wait: 2s
  - crash: broker-2
  - restart: broker-2
  - wait: 52s
  - restart: broker-2
  - wait: 8s
