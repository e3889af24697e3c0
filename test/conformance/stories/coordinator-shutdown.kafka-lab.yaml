# A group moves off a coordinator that stops cleanly, and back, with no rebalance.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: orders, assignment: [[1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1] }
  - wait: 3s
  - stop: broker-2
  - wait: 8s
  - produce: { producer: p1, topic: orders, values: [a2] }
  - wait: 4s
  - restart: broker-2
  - wait: 8s
  - electPreferred: __consumer_offsets
  - wait: 4s
  - produce: { producer: p1, topic: orders, values: [a3] }
  - wait: 10s
