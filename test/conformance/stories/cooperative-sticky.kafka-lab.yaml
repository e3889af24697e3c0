# Cooperative sticky takes two rounds for a join and one for a leave, and revokes only what moves.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: cooperative-sticky-a, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - createTopic: { name: cooperative-sticky-b, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startConsumer: { name: c1, group: cooperative-sticky, topics: [cooperative-sticky-a, cooperative-sticky-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 7s
  - startConsumer: { name: c2, group: cooperative-sticky, topics: [cooperative-sticky-a, cooperative-sticky-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 7s
  - stop: c2
  - wait: 6s
