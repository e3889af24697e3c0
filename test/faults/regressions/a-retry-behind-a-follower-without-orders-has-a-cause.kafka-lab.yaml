# A restarted follower is cut off from the controller, so a leader on a third broker waits for it.
seed: 8115
brokers: 3
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 30000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 5
  transaction.state.log.num.partitions: 2
  group.initial.rebalance.delay.ms: 3000
  leader.imbalance.check.interval.seconds: 300
  unclean.leader.election.enable: false
  controlled.shutdown.enable: false
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
pageCache: 32KiB
steps:
  - createTopic: { name: t1, partitions: 3, config: { segment.bytes: 1073741824 }, replicas: 3 }
  - createTopic: { name: t2, partitions: 3, config: { cleanup.policy: compact, min.cleanable.dirty.ratio: 0.2, delete.retention.ms: 20000, segment.bytes: 1000 }, replicas: 3 }
  - startProducer: { name: p2, topic: t1, every: 1000ms, size: 11, config: { enable.idempotence: false, batch.size: 100, linger.ms: 50 } }
  - wait: 25191ms
  - restart: { leaderOf: t2-0 }
  - cut: { node: broker-3, from: [ { leaderOf: t1-0 } ] }
  - wait: 8596ms
  - wait: 16226ms
  - wait: 8781ms
  - heal: all
  - wait: 40s
  - stop: p2
  - wait: 40s
  - wait: 1m
  - wait: 30s

