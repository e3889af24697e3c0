# An unclean election brings back an older copy of a batch, at the offset that was acknowledged.
seed: 992
brokers: 3
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 2000
  min.insync.replicas: 1
  offsets.topic.num.partitions: 3
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 10
  unclean.leader.election.enable: true
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t1, partitions: 1, config: { segment.bytes: 2000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t1, every: 1000ms, size: 10, keys: 6, perTransaction: 3, config: { transactional.id: x-p1, transaction.timeout.ms: 60000, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 16384, linger.ms: 0 } }
  - startConsumer: { name: c1, group: g1, topics: [ t1 ], processing: 0ms, config: { partition.assignment.strategy: cooperative-sticky, session.timeout.ms: 10000, heartbeat.interval.ms: 3000, max.poll.interval.ms: 60000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000 } }
  - wait: 3525ms
  - cut: { node: { coordinatorOf: g1 }, from: [ zookeeper ] }
  - freeze: { node: controller, for: 5708ms }
  - wait: 9092ms
  - cut: { node: { coordinatorOf: g1 }, from: [ zookeeper ] }
  - wait: 14322ms
  - crash: broker-1
  - heal: all
  - restartAfterExpiry: broker-1
  - wait: 40s
  - stop: p1
  - wait: 40s
  - wait: 1m
  - wait: 30s

