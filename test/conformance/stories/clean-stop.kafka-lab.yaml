# A consumer that stops commits and leaves at once, and the last one leaves the group Empty.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: stop, assignment: [[1, 2], [2, 1]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: stop, topics: [stop], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: stop, topics: [stop], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - produce: { producer: p1, topic: stop, values: [a1, b1], spread: round-robin }
  - wait: 3s
  - stop: c2
  - wait: 5s
  - produce: { producer: p1, topic: stop, values: [a2, b2], spread: round-robin }
  - wait: 3s
  - stop: c1
  - wait: 4s
  - restart: c2
  - wait: 7s
