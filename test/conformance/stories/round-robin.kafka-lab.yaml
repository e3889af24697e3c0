# Round robin deals out the partitions of all topics, over joins and a leave.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: round-robin-a, assignment: [[1, 2], [2, 1], [1, 2], [2, 1]] }
  - createTopic: { name: round-robin-b, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startConsumer: { name: c1, group: round-robin, topics: [round-robin-a, round-robin-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RoundRobinAssignor } }
  - wait: 7s
  - startConsumer: { name: c2, group: round-robin, topics: [round-robin-a, round-robin-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RoundRobinAssignor } }
  - wait: 7s
  - startConsumer: { name: c3, group: round-robin, topics: [round-robin-a, round-robin-b], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.RoundRobinAssignor } }
  - wait: 6s
  - stop: c2
  - wait: 6s
