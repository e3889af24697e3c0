# A live group with Java's default assignors turns cooperative once its last member has dropped range.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: eager-to-cooperative, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: eager-to-cooperative, topics: [eager-to-cooperative], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: eager-to-cooperative, topics: [eager-to-cooperative], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - rollingRestart: { group: eager-to-cooperative, down: 4s, pause: 6s, config: { partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 21s
