# A crashed leader is replaced when the controller fences it, and the clients carry on.
mode: kraft
brokers: 3
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 3, 1], [1, 2, 3], [3, 1, 2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1, b1, c1], spread: round-robin }
  - wait: 3s
  - crash: broker-2
  - wait: 1s
  - produce: { producer: p1, topic: orders, values: [a2], partition: 0 }
  - wait: 16s
  - produce: { producer: p1, topic: orders, values: [a3, b2, c2], spread: round-robin }
  - wait: 9s
