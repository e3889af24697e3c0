# A static cooperative member that restarts gets its partitions back, and the other notices nothing.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: static-cooperative, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: static-cooperative, topics: [static-cooperative], static: true, config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: static-cooperative, topics: [static-cooperative], static: true, config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 9s
  - stop: c2
  - wait: 3s
  - restart: c2
  - wait: 6s
