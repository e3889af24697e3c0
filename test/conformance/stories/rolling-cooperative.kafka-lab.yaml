# A rolling restart of a cooperative group takes three rebalances a member, and revokes only what moves.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: rolling-cooperative, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: rolling-cooperative, topics: [rolling-cooperative], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: rolling-cooperative, topics: [rolling-cooperative], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 9s
  - rollingRestart: { group: rolling-cooperative, down: 4s, pause: 6s }
  - wait: 21s
