# A new group starts at the end of the log, or with earliest at its start.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: reset, assignment: [[1, 2]] }
  - startProducer: { name: p1 }
  - produce: { producer: p1, topic: reset, values: [a1, a2] }
  - wait: 3s
  - startConsumer: { name: c1, group: reset-earliest, topics: [reset], config: { heartbeat.interval.ms: 1000, auto.offset.reset: earliest } }
  - startConsumer: { name: c2, group: reset-latest, topics: [reset], config: { heartbeat.interval.ms: 1000 } }
  - wait: 8s
  - produce: { producer: p1, topic: reset, values: [a3] }
  - wait: 10s
