# A cooperative member's crash costs the other nothing, and its partitions wait for the session timeout.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: cooperative-crash, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: cooperative-crash, topics: [cooperative-crash], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor, session.timeout.ms: 10000, auto.commit.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: cooperative-crash, topics: [cooperative-crash], config: { heartbeat.interval.ms: 1000, partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor, session.timeout.ms: 10000, auto.commit.interval.ms: 1000 } }
  - wait: 9s
  - crash: c2
  - wait: 1s
  - produce: { producer: p1, topic: cooperative-crash, values: [a1, b1], spread: round-robin }
  - wait: 16s
