# A member is still committing before it gains a partition when the coordinator gives that to another.
seed: 22937
mode: kraft
controllers: 3
brokers: 3
config:
  broker.session.timeout.ms: 9000
  controller.quorum.fetch.timeout.ms: 1000
  unclean.leader.election.interval.ms: 20000
  replica.lag.time.max.ms: 10000
  min.insync.replicas: 1
  offsets.topic.num.partitions: 1
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 3000
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
  group.consumer.session.timeout.ms: 10000
  group.consumer.min.session.timeout.ms: 6000
  group.consumer.heartbeat.interval.ms: 1000
  group.consumer.min.heartbeat.interval.ms: 1000
  group.consumer.assignment.interval.ms: 1000
  group.consumer.assignors: uniform,range
  group.consumer.migration.policy: upgrade
steps:
  - createTopic: { name: t1, partitions: 2, config: { cleanup.policy: compact, min.cleanable.dirty.ratio: 0.2, delete.retention.ms: 20000, internal.segment.bytes: 1000 }, replicas: 1 }
  - startProducer: { name: p1, topic: t1, every: 400ms, size: 10, keys: 2, perTransaction: 10, config: { transactional.id: x-p1, transaction.timeout.ms: 15000, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 16384, linger.ms: 0, acks: all, enable.idempotence: true }, client: spring-kafka }
  - startConsumer: { name: c1, group: g1, topics: [ t1 ], processing: 0ms, config: { max.poll.interval.ms: 20000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.protocol: consumer }, commit: auto }
  - startConsumer: { name: c2, group: g1, topics: [ t1 ], processing: 20ms, config: { max.poll.interval.ms: 20000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.protocol: consumer }, commit: auto }
  - wait: 58ms
  - crash: c2
  - wait: 24ms
  - wait: 9726ms
  - stall: { consumer: c1, for: 10238ms }
  - wait: 148ms
  - wait: 234ms
  - addPartitions: { topic: t1, total: 3 }
  - wait: 254ms
  - wait: 5871ms
  - crash: { transactionCoordinatorOf: x-p2 }
  - heal: all
  - restart: broker-2
  - restart: c2
  - wait: 40s

