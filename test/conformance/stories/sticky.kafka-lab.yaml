# Sticky revokes everything, and gives most of it back, over joins and a leave.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: sticky-a, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - createTopic: { name: sticky-b, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: sticky, topics: [sticky-a, sticky-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.StickyAssignor } }
  - wait: 7s
  - startConsumer: { name: c2, group: sticky, topics: [sticky-a, sticky-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.StickyAssignor } }
  - wait: 7s
  - startConsumer: { name: c3, group: sticky, topics: [sticky-a, sticky-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.StickyAssignor } }
  - wait: 6s
  - stop: c2
  - wait: 6s
