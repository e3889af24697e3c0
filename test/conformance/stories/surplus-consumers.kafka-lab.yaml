# A consumer beyond the partition count is idle until another leaves.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: surplus, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: surplus, topics: [surplus], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: surplus, topics: [surplus], config: { heartbeat.interval.ms: 1000 } }
  - startConsumer: { name: c3, group: surplus, topics: [surplus], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - produce: { producer: p1, topic: surplus, values: [a1, b1, a2, b2], spread: round-robin }
  - wait: 3s
  - stop: c2
  - wait: 5s
  - produce: { producer: p1, topic: surplus, values: [a3, b3], spread: round-robin }
  - wait: 9s
