# A consumer that stops polling leaves after max.poll.interval.ms, and rejoins having lost its partitions.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: stall, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: stall, topics: [stall], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: stall, topics: [stall], config: { heartbeat.interval.ms: 1000, max.poll.interval.ms: 8000 } }
  - wait: 10s
  - stall: { consumer: c2, for: 15s }
  - wait: 21s
