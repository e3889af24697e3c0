# A replica that left an ISR at its minimum is eligible, and leads after the last one in sync has crashed.
mode: kraft
brokers: 3
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 3]], config: { min.insync.replicas: 2 } }
  - startProducer: { name: p1 }
  - startProducer: { name: p2, config: { acks: 1 } }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1], partition: 0 }
  - wait: 3s
  - stop: broker-3
  - wait: 8s
  - produce: { producer: p2, topic: orders, values: [a2], partition: 0 }
  - wait: 3s
  - crash: broker-2
  - wait: 15s
  - restart: broker-3
  - wait: 6s
  - restart: broker-2
  - wait: 8s
  - produce: { producer: p1, topic: orders, values: [a3], partition: 0 }
  - wait: 9s
