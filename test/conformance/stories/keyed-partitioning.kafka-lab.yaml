# Records with one key go to one partition, in order.
brokers: 2
config:
  offsets.topic.num.partitions: 1
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[2, 1]] }
  - createTopic: { name: keys, assignment: [[1, 2], [2, 1], [1, 2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: keys, topics: [keys], config: { heartbeat.interval.ms: 1000 } }
  - wait: 1500ms
  - startConsumer: { name: c2, group: keys, topics: [keys], config: { heartbeat.interval.ms: 1000 } }
  - startConsumer: { name: c3, group: keys, topics: [keys], config: { heartbeat.interval.ms: 1000 } }
  - wait: 9s
  - produce: { producer: p1, topic: keys, values: [alice-1, alice-2], key: alice }
  - produce: { producer: p1, topic: keys, values: [bob-1, bob-2], key: bob }
  - produce: { producer: p1, topic: keys, values: [carol-1, carol-2], key: carol }
  - produce: { producer: p1, topic: keys, values: [dave-1, dave-2], key: dave }
  - produce: { producer: p1, topic: keys, values: [erin-1, erin-2], key: erin }
  - produce: { producer: p1, topic: keys, values: [frank-1, frank-2], key: frank }
  - produce: { producer: p1, topic: keys, values: [grace-1, grace-2], key: grace }
  - produce: { producer: p1, topic: keys, values: [heidi-1, heidi-2], key: heidi }
  - wait: 10s
