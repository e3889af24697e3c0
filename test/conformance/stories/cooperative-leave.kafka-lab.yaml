# When one of three cooperative members leaves, the others only gain.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: cooperative-leave, assignment: [[1, 2], [2, 1], [1, 2], [2, 1], [1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: cooperative-leave, topics: [cooperative-leave], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 1s
  - startConsumer: { name: c2, group: cooperative-leave, topics: [cooperative-leave], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 1s
  - startConsumer: { name: c3, group: cooperative-leave, topics: [cooperative-leave], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 9s
  - stop: c2
  - wait: 6s
