# After a crash, the records since the last auto commit are processed again.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: commit, assignment: [[1, 2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: commit, topics: [commit], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 6000, auto.commit.interval.ms: 10000 } }
  - wait: 7s
  - produce: { producer: p1, topic: commit, values: [a1, a2, a3] }
  - wait: 10s
  - produce: { producer: p1, topic: commit, values: [a4, a5] }
  - wait: 3s
  - crash: c1
  - wait: 9s
  - restart: c1
  - wait: 7s
