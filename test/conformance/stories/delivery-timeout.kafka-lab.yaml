# Without a leader, a record fails after delivery.timeout.ms, and later ones are delivered.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2]] }
  - startProducer: { name: p1, config: { delivery.timeout.ms: 8000, request.timeout.ms: 5000 } }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1] }
  - wait: 3s
  - stop: broker-2
  - wait: 6s
  - produce: { producer: p1, topic: orders, values: [a2] }
  - wait: 12s
  - restart: broker-2
  - wait: 6s
  - produce: { producer: p1, topic: orders, values: [a3] }
  - wait: 10s
