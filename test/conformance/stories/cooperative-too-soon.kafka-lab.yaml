# A member that knows only cooperative sticky cannot join a group that knows only range.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: cooperative-too-soon, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: cooperative-too-soon, topics: [cooperative-too-soon], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RangeAssignor } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: cooperative-too-soon, topics: [cooperative-too-soon], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RangeAssignor } }
  - wait: 9s
  - stop: c2
  - wait: 4s
  - restartWith: { node: c2, config: { partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor } }
  - wait: 5s
