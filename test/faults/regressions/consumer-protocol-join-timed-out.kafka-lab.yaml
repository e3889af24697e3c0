# A classic member joins a consumer group while the offsets topic cannot replicate, and crashes. Its session still expires.
seed: 2003
mode: kraft
controllers: 3
brokers: 5
config:
  broker.session.timeout.ms: 5000
  controller.quorum.fetch.timeout.ms: 2000
  unclean.leader.election.interval.ms: 20000
  replica.lag.time.max.ms: 2000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 1
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: false
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
  group.consumer.session.timeout.ms: 10000
  group.consumer.min.session.timeout.ms: 6000
  group.consumer.heartbeat.interval.ms: 5000
  group.consumer.min.heartbeat.interval.ms: 1000
  group.consumer.assignment.interval.ms: 0
  group.consumer.assignors: range,uniform
  group.consumer.migration.policy: bidirectional
steps:
  - createTopic: { name: t1, partitions: 3, config: { internal.segment.bytes: 2000 }, replicas: 1 }
  - createTopic: { name: t2, partitions: 4, config: { cleanup.policy: compact, min.cleanable.dirty.ratio: 0.2, delete.retention.ms: 20000, internal.segment.bytes: 1000 }, replicas: 3 }
  - startConsumer: { name: c1, group: g1, topics: [ t1, t2 ], processing: 0ms, config: { max.poll.interval.ms: 20000, max.poll.records: 100, enable.auto.commit: false, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.protocol: consumer } }
  - startConsumer: { name: c2, group: g1, topics: [ t2 ], processing: 0ms, config: { max.poll.interval.ms: 60000, max.poll.records: 100, enable.auto.commit: false, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed, group.protocol: consumer } }
  - restart: broker-4
  - wait: 605ms
  - addPartitions: { topic: t1, total: 4 }
  - wait: 20ms
  - crash: controller
  - wait: 4452ms
  - startConsumer: { name: c6, group: g1, topics: [ t1, t2 ], processing: 20ms, config: { partition.assignment.strategy: cooperative-sticky, session.timeout.ms: 6000, heartbeat.interval.ms: 1000, max.poll.interval.ms: 20000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000, isolation.level: read_committed } }
  - wait: 274ms
  - crash: controller
  - restart: broker-2
  - restart: c2
  - wait: 3922ms
  - wait: 17774ms
  - wait: 22165ms
  - crash: c6
  - heal: all
  - restart: controller-1
  - restart: controller-3
  - restart: c6
  - wait: 40s
  - wait: 40s
  - wait: 1m
  - wait: 30s

