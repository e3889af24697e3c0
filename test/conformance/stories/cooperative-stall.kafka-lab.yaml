# A cooperative member that stalls past max.poll.interval.ms has lost its partitions, and wins some back in two rounds.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: cooperative-stall, assignment: [[1, 2], [2, 1]] }
  - startConsumer: { name: c1, group: cooperative-stall, topics: [cooperative-stall], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor, max.poll.interval.ms: 6000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: cooperative-stall, topics: [cooperative-stall], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor, max.poll.interval.ms: 6000 } }
  - wait: 9s
  - stall: { consumer: c2, for: 12s }
  - wait: 19s
