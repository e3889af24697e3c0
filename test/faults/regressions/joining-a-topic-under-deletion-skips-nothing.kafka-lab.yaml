# A member starts at its committed offset while the topic is being deleted. What it read before is not skipped.
seed: 766
brokers: 5
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 30000
  min.insync.replicas: 1
  offsets.topic.num.partitions: 1
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t1, partitions: 1, config: { segment.bytes: 1073741824 }, replicas: 3 }
  - createTopic: { name: t2, partitions: 2, config: { retention.bytes: 3000, segment.bytes: 1000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t2, every: 1000ms, size: 10, config: { acks: 1, batch.size: 16384, linger.ms: 50 } }
  - startConsumer: { name: c1, group: g1, topics: [ t1, t2 ], processing: 0ms, client: kafka-0.8, config: { auto.offset.reset: smallest, auto.commit.enable: true, auto.commit.interval.ms: 5000, zookeeper.session.timeout.ms: 12000 } }
  - wait: 180ms
  - addPartitions: { topic: t1, total: 2 }
  - wait: 7ms
  - deleteTopic: { topic: t2, via: zookeeper }
  - heal: all
  - wait: 40s
  - stop: p1
  - wait: 40s
  - wait: 1m
  - wait: 30s
