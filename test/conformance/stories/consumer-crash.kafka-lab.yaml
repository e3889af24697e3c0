# Nobody reads the partition of a crashed consumer until its session times out.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: crash, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: crash, topics: [crash], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: crash, topics: [crash], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000, auto.commit.interval.ms: 1000 } }
  - wait: 11s
  - crash: c2
  - wait: 1s
  - produce: { producer: p1, topic: crash, values: [a1, b1], spread: round-robin }
  - wait: 21s
