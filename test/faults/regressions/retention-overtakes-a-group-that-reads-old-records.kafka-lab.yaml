# Records from before the group joined count as skipped once it has begun to read them.
seed: 1238
brokers: 3
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 10000
  min.insync.replicas: 1
  offsets.topic.num.partitions: 3
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 3000
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t1, partitions: 3, config: { retention.ms: 15000, segment.bytes: 1000 }, replicas: 3 }
  - createTopic: { name: t2, partitions: 4, config: { segment.bytes: 2000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t1, every: 150ms, size: 10, keys: 6, config: { acks: 0, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 50 } }
  - startProducer: { name: p2, topic: t2, every: 400ms, size: 11, keys: 3, config: { request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 50 } }
  - wait: 27349ms
  - wait: 48ms
  - wait: 674ms
  - startConsumer: { name: c3, group: g2, topics: [ t1, t2 ], processing: 20ms, client: kafka-0.8, config: { auto.offset.reset: smallest, auto.commit.enable: true, auto.commit.interval.ms: 5000, zookeeper.session.timeout.ms: 12000 } }
  - heal: all
  - wait: 40s
  - stop: p1
  - stop: p2
  - wait: 40s
  - wait: 1m
  - wait: 30s
