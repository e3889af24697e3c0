# A crashed member's partitions wait for the broker's session timeout, and the other reads on.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
  group.consumer.heartbeat.interval.ms: 1000
  group.consumer.min.heartbeat.interval.ms: 1000
  group.consumer.session.timeout.ms: 10000
  group.consumer.min.session.timeout.ms: 10000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: new-crash, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: new-crash, topics: [new-crash], config: { group.protocol: consumer, auto.commit.interval.ms: 1000 } }
  - wait: 6500ms
  - startConsumer: { name: c2, group: new-crash, topics: [new-crash], config: { group.protocol: consumer, auto.commit.interval.ms: 1000 } }
  - wait: 8s
  - crash: c2
  - wait: 1s
  - produce: { producer: p1, topic: new-crash, values: [a1, b1], spread: round-robin }
  - wait: 17s
