# A consumer that commits after it processes repeats what it had done when it crashed.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: commit-after, assignment: [[1, 2]] }
  - startProducer: { name: p1, config: { linger.ms: 200 } }
  - produce: { producer: p1, topic: commit-after, values: [a1, a2, a3], partition: 0 }
  - wait: 2s
  - startConsumer: { name: c1, group: commit-after, topics: [commit-after], processing: 4s, commit: after, config: { heartbeat.interval.ms: 1000, session.timeout.ms: 6000, auto.offset.reset: earliest } }
  - wait: 9s
  - crash: c1
  - wait: 9s
  - restart: c1
  - wait: 19s
