# A broker that stops cleanly hands over first, returns as a follower, and leads again once elected.
brokers: 3
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 3, 1], [1, 2, 3]] }
  - createTopic: { name: unreplicated, assignment: [[2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  - wait: 3s
  - stop: broker-2
  - wait: 10s
  - produce: { producer: p1, topic: orders, values: [a2, b2], spread: round-robin }
  - wait: 4s
  - restart: broker-2
  - wait: 10s
  - electPreferred: orders
  - wait: 4s
  - produce: { producer: p1, topic: orders, values: [a3, b3], spread: round-robin }
  - wait: 10s
