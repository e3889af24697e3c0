# A batch is stored twice because its leader was deposed, though no other was elected.
seed: 1772
brokers: 3
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 2000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 5
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 10
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
pageCache: 32KiB
steps:
  - createTopic: { name: t1, partitions: 3, config: { retention.ms: 15000, segment.bytes: 1000 }, replicas: 2 }
  - startProducer: { name: p1, topic: t1, every: 150ms, size: 10, keys: 7, config: { enable.idempotence: false, batch.size: 100, linger.ms: 0 } }
  - startConsumer: { name: c1, group: g2, topics: [ t1 ], processing: 0ms, config: { partition.assignment.strategy: sticky, session.timeout.ms: 6000, heartbeat.interval.ms: 1000, max.poll.interval.ms: 60000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.instance.id: c1 } }
  - crash: broker-3
  - wait: 11907ms
  - wait: 604ms
  - cut: { node: { leaderOf: t1-0 }, from: [ zookeeper ] }
  - wait: 7087ms
  - wait: 650ms
  - wait: 9809ms
  - heal: all
  - restartAfterExpiry: broker-3
  - wait: 40s
  - stop: p1
  - wait: 40s
  - wait: 1m
  - wait: 30s
