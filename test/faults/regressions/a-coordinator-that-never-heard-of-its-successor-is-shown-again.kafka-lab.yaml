# An unclean election gives the offsets partition back to a broker that believes it never lost it. The state follows that broker again.
seed: 570
brokers: 3
config:
  zookeeper.session.timeout.ms: 6000
  replica.lag.time.max.ms: 2000
  min.insync.replicas: 2
  offsets.topic.num.partitions: 1
  transaction.state.log.num.partitions: 1
  group.initial.rebalance.delay.ms: 0
  leader.imbalance.check.interval.seconds: 10
  unclean.leader.election.enable: true
  controlled.shutdown.enable: true
  auto.create.topics.enable: false
  log.retention.check.interval.ms: 10000
steps:
  - createTopic: { name: t1, partitions: 2, config: { retention.bytes: 3000, segment.bytes: 1000 }, replicas: 3 }
  - startConsumer: { name: c2, group: g1, topics: [ t1 ], processing: 0ms, config: { partition.assignment.strategy: sticky, session.timeout.ms: 10000, heartbeat.interval.ms: 1000, max.poll.interval.ms: 60000, max.poll.records: 5, enable.auto.commit: true, auto.offset.reset: earliest, metadata.max.age.ms: 40000 } }
  - wait: 20ms
  - cut: { node: { leaderOf: t1-0 } }
  - wait: 1512ms
  - cut: { node: { coordinatorOf: g1 }, from: [ zookeeper ] }
  - wait: 29368ms
  - expireSession: { leaderOf: t1-0 }
  - heal: all
  - wait: 40s
  - wait: 40s
  - wait: 1m
  - wait: 30s
