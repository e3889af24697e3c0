# A broker that stops cleanly hands over before it is fenced, returns as a follower, and leads again once elected.
mode: kraft
brokers: 2
controllers: 1
config:
  offsets.topic.num.partitions: 1
  auto.leader.rebalance.enable: false
steps:
  - createTopic: { name: __consumer_offsets, assignment: [[1]] }
  - createTopic: { name: orders, assignment: [[2, 1], [1, 2]] }
  - createTopic: { name: unreplicated, assignment: [[2]] }
  - startProducer: { name: p1 }
  - startConsumer: { name: c1, group: billing, topics: [orders], config: { heartbeat.interval.ms: 1000 } }
  - wait: 7s
  - produce: { producer: p1, topic: orders, values: [a1, b1], spread: round-robin }
  # A shutdown waits for the other broker's next heartbeat, which in the lab comes at even seconds.
  - wait: 4s
  - stop: broker-2
  - wait: 10s
  - produce: { producer: p1, topic: orders, values: [a2, b2], spread: round-robin }
  - wait: 4s
  - restart: broker-2
  - wait: 8s
  - electPreferred: orders
  - wait: 4s
  - produce: { producer: p1, topic: orders, values: [a3, b3], spread: round-robin }
  - wait: 10s
