# A batch is stored twice because another partition held up the answer.
seed: 2030
brokers: 5
config:
  zookeeper.session.timeout.ms: 6000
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
  - createTopic: { name: t1, partitions: 3, config: { cleanup.policy: compact, min.cleanable.dirty.ratio: 0.2, delete.retention.ms: 20000, segment.bytes: 1000 }, replicas: 3 }
  - startProducer: { name: p1, topic: t1, every: 400ms, size: 10, keys: 6, config: { enable.idempotence: false, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 50 } }
  - startProducer: { name: p2, topic: t1, every: 1000ms, size: 11, keys: 9, config: { acks: 0, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 0 } }
  - startConsumer: { name: c2, group: g2, topics: [ t1 ], processing: 20ms, config: { partition.assignment.strategy: sticky, session.timeout.ms: 6000, heartbeat.interval.ms: 3000, max.poll.interval.ms: 8000, max.poll.records: 100, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000 } }
  - wait: 9302ms
  - cut: { node: { leaderOf: t1-0 }, from: [ broker-3 ] }
  - slow: { node: { coordinatorOf: g1 }, by: 300ms }
  - wait: 27484ms
  - wait: 11719ms
  - wait: 15206ms
  - wait: 10975ms
  - heal: all
  - wait: 40s
  - stop: p1
  - stop: p2
  - wait: 40s
  - wait: 1m
  - wait: 30s
