# A frozen follower holds up acks=all until it leaves the ISR, and rejoins when it thaws.
brokers: 2
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 60000
  replica.lag.time.max.ms: 6000
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[1, 2], [1, 2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  - wait: 3s
  # Partition 1 gets no write, so its follower stays in the ISR.
  - freeze: { node: broker-2, for: 16s }
  - wait: 1s
  - produce: { producer: p1, topic: orders, values: [a2], partition: 0 }
  - wait: 22s
