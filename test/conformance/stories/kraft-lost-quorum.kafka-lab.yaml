# Without a majority, clients go on but a crashed leader is not replaced; with the quorum back, it is.
mode: kraft
brokers: 2
controllers: 3
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - crash: controller-1
  - crash: controller-2
  - wait: 6s
  - produce: { producer: p1, topic: orders, values: [a1], partition: 0 }
  - wait: 3s
  - crash: broker-2
  - wait: 1s
  - produce: { producer: p1, topic: orders, values: [a2], partition: 0 }
  - wait: 14s
  - restart: controller-1
  - wait: 26s
