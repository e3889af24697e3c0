# A partition has no leader until its last in-sync replica returns, unless unclean election is allowed.
brokers: 3
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 3]] }
  - createTopic: { name: unclean, assignment: [[2, 3]], config: { unclean.leader.election.enable: true } }
  - startProducer: { name: p1 }
  - produce: { producer: p1, topic: orders, values: [a1] }
  - produce: { producer: p1, topic: unclean, values: [b1] }
  - wait: 4s
  - stop: broker-3
  - wait: 8s
  - produce: { producer: p1, topic: orders, values: [a2] }
  - produce: { producer: p1, topic: unclean, values: [b2] }
  - wait: 3s
  - crash: broker-2
  - wait: 16s
  - restart: broker-3
  - wait: 8s
  - restart: broker-2
  - wait: 10s
