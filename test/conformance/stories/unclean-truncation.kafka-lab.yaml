# After an unclean election, a consumer that had read further goes back to where the logs part.
brokers: 3
config:
  offsets.topic.num.partitions: 1
  zookeeper.session.timeout.ms: 9000
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 3]], config: { unclean.leader.election.enable: true } }
  - startProducer: { name: p1, config: { acks: 1 } }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1] }
  - wait: 3s
  - stop: broker-3
  - wait: 6s
  - produce: { producer: p1, topic: orders, values: [a2, a3, a4] }
  - wait: 3s
  # It has nobody to hand over to, and tries three times before it stops anyway.
  - stop: broker-2
  - wait: 19s
  - restart: broker-3
  - wait: 6s
  - produce: { producer: p1, topic: orders, values: [a5] }
  - wait: 10s
