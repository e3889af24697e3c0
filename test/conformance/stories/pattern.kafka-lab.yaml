# A pattern takes in a new topic at the next metadata refresh, and lets go of a deleted one.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: pattern-a, assignment: [[1, 2], [2, 1]] }
  - createTopic: { name: no-pattern-a, assignment: [[1, 2]] }
  - startConsumer: { name: c1, group: pattern, pattern: 'pattern-.*', config: { heartbeat.interval.ms: 1000, metadata.max.age.ms: 8000, enable.auto.commit: false } }
  - wait: 6s
  - createTopic: { name: pattern-b, assignment: [[1, 2]] }
  - wait: 12s
  - deleteTopic: pattern-a
  - wait: 8s
