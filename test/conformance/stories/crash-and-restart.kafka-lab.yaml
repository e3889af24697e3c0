# A consumer that restarts at once is a second member, and the group waits for the first to expire.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: twice, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: twice, topics: [twice], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: twice, topics: [twice], config: { heartbeat.interval.ms: 1000, session.timeout.ms: 10000 } }
  - wait: 9s
  - crash: c2
  - restart: c2
  - wait: 15s
