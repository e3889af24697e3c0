# The thawed leader stores a stale request at the offset that its successor has acknowledged.
seed: 1853
brokers: 4
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 10000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 5
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 10
  unclean.leader.election.enable: true
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
pageCache: 32KiB
steps:
  - createTopic: { name: t1, partitions: 3, config: { segment.bytes: 2000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t1, every: 400ms, size: 10, perTransaction: 10, config: { transactional.id: x-p1, transaction.timeout.ms: 60000, batch.size: 100, linger.ms: 0 } }
  - reassign: { topic: t1, partition: 1, replicas: [ 2 ] }
  - wait: 3679ms
  - wait: 276ms
  - freeze: { node: { leaderOf: t1-0 }, for: 19305ms }
  - reassign: { topic: t1, partition: 2, replicas: [ 2, 4, 1 ] }
  - heal: all
  - wait: 40s
  - stop: p1
  - wait: 40s
  - wait: 1m
  - wait: 30s

