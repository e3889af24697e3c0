# The surviving broker becomes controller in a new epoch, and then elects leaders.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2]] }
  - createTopic: { name: orders, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  - wait: 3s
  - crash: broker-1
  - wait: 18s
  - produce: { producer: p1, topic: orders, values: [a2, b2], spread: round-robin }
  - wait: 9s
