# A consumer that commits before it processes skips what it held when it crashed.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: commit-before, assignment: [[1, 2]] }
  - startProducer: { name: p1, config: { linger.ms: 200 } }
  - produce: { producer: p1, topic: commit-before, values: [a1, a2, a3], partition: 0 }
  - wait: 2s
  - startConsumer: { name: c1, group: commit-before, topics: [commit-before], processing: 4s, commit: before, config: { heartbeat.interval.ms: 1000, session.timeout.ms: 6000, auto.offset.reset: earliest } }
  - wait: 9s
  - crash: c1
  - wait: 9s
  - restart: c1
  - wait: 8s
