# A rebalance waits for a consumer that is still working through its last poll.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: slow, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - produce: { producer: p1, topic: slow, values: [a1, a2, a3, a4], partition: 0 }
  - wait: 3s
  - startConsumer: { name: c1, group: slow, topics: [slow], processing: 3s, config: { heartbeat.interval.ms: 1000, auto.offset.reset: earliest } }
  - wait: 7s
  - startConsumer: { name: c2, group: slow, topics: [slow], config: { heartbeat.interval.ms: 1000, auto.offset.reset: earliest } }
  - wait: 18s
