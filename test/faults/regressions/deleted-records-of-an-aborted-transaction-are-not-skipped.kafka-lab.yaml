# Retention takes the records of an open transaction, which is then aborted. The group has skipped nothing.
seed: 13
brokers: 4
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 10000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 3
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 3000
  leader.imbalance.check.interval.seconds: 10
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t2, partitions: 3, config: { retention.ms: 15000, segment.bytes: 1000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t2, every: 400ms, size: 10, perTransaction: 10, config: { transactional.id: x-p1, transaction.timeout.ms: 15000, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 0 } }
  - startConsumer: { name: c1, group: g1, topics: [ t1, t2 ], processing: 20ms, config: { partition.assignment.strategy: cooperative-sticky, session.timeout.ms: 6000, heartbeat.interval.ms: 1000, max.poll.interval.ms: 60000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed } }
  - wait: 3039ms
  - wait: 4284ms
  - wait: 16064ms
  - wait: 11073ms
  - crash: p1
  - wait: 3525ms
  - wait: 10736ms
  - wait: 1799ms
  - heal: all
  - restart: p1
  - wait: 40s
  - wait: 40s
  - stop: p1
  - wait: 1m
  - wait: 1m
