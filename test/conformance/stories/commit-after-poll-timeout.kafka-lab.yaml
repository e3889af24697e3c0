# A consumer that processes past max.poll.interval.ms cannot commit, and its records come again.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: late, assignment: [[1, 2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c2, group: late, topics: [late], config: { heartbeat.interval.ms: 1000, auto.offset.reset: earliest } }
  - wait: 1500ms
  - startConsumer: { name: c1, group: late, topics: [late], processing: 12s, config: { heartbeat.interval.ms: 1000, auto.offset.reset: earliest, enable.auto.commit: false, max.poll.interval.ms: 6000 } }
  - wait: 9s
  - produce: { producer: p1, topic: late, values: [a1] }
  - wait: 20s
