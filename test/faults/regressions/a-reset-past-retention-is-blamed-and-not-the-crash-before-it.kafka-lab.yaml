# The records are skipped by the offset reset, though the last reader lost power.
seed: 1929
brokers: 4
config:
  zookeeper.session.timeout.ms: 18000
  replica.lag.time.max.ms: 30000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 3
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t1, partitions: 1, config: { retention.ms: 15000, segment.bytes: 1000 }, replicas: 2 }
  - startProducer: { name: p1, topic: t1, every: 400ms, size: 10, keys: 8, perTransaction: 10, config: { transactional.id: x-p1, transaction.timeout.ms: 15000, batch.size: 100, linger.ms: 0 } }
  - startConsumer: { name: c1, group: g2, topics: [ t1 ], processing: 20ms, config: { partition.assignment.strategy: cooperative-sticky, session.timeout.ms: 45000, heartbeat.interval.ms: 3000, max.poll.interval.ms: 60000, max.poll.records: 5, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.instance.id: c1 } }
  - wait: 4819ms
  - cut: { node: { leaderOf: t1-0 }, from: [ c1 ] }
  - wait: 29173ms
  - powerOff: c1
  - heal: all
  - restart: c1
  - wait: 40s
  - stop: p1
  - wait: 40s
  - wait: 1m
  - wait: 30s
