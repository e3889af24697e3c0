# Range divides each topic by itself, over joins and a leave.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: range-a, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - createTopic: { name: range-b, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startConsumer: { name: c1, group: range, topics: [range-a, range-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RangeAssignor } }
  - wait: 7s
  - startConsumer: { name: c2, group: range, topics: [range-a, range-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RangeAssignor } }
  - wait: 7s
  - startConsumer: { name: c3, group: range, topics: [range-a, range-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RangeAssignor } }
  - wait: 6s
  - stop: c2
  - wait: 6s
