# A follower that cuts a segment short still has the rest of its dirty pages in the cache.
seed: 5
brokers: 5
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 10000
  min.insync.replicas: 1
  offsets.topic.num.partitions: 1
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 3000
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: false
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
pageCache: 32KiB
steps:
  - createTopic: { name: t1, partitions: 3, config: { segment.bytes: 1073741824 }, replicas: 3 }
  - startProducer: { name: p2, topic: t1, every: 400ms, size: 11, keys: 3, perTransaction: 3, config: { transactional.id: x-p2, transaction.timeout.ms: 60000, request.timeout.ms: 2000, delivery.timeout.ms: 15000, batch.size: 100, linger.ms: 0 } }
  - wait: 16209ms
  - expireSession: broker-5
  - wait: 2159ms
