# A static leader that restarts keeps its partitions and the lead, and assigns in the next rebalance.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: static-leader, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startConsumer: { name: c1, group: static-leader, topics: [static-leader], static: true, config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: static-leader, topics: [static-leader], static: true, config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - crash: c1
  - wait: 3s
  - restart: c1
  - wait: 5s
  - startConsumer: { name: c3, group: static-leader, topics: [static-leader], static: true, config: { heartbeat.interval.ms: 1000 } }
  - wait: 6s
