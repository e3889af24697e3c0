# A static member that stays away past its session is removed, and comes back as a new one.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: static-away, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: static-away, topics: [static-away], static: true, config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000, auto.commit.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: static-away, topics: [static-away], static: true, config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000, auto.commit.interval.ms: 1000 } }
  - wait: 9s
  - crash: c2
  - wait: 1s
  - produce: { producer: p1, topic: static-away, values: [a1, b1], spread: round-robin }
  - wait: 15s
  - restart: c2
  - wait: 6s
