import assert from 'node:assert/strict';
import { blocksOf, findingsOf, read } from './read';

const lines = (...all: string[]): string => `${all.join('\n')}\n`;
const BROKER = 'services:\n  k:\n    image: apache/kafka:4.0.0\n    environment:';

describe('the clients of a config file', () => {
  for (const [title, file, text, expected] of [
    [
      "Java's ways to write a property",
      'consumer.properties',
      '\uFEFFsession.timeout.ms : 20\\\r\n   000 \r\n! linger.ms=1\r\nheartbeat.interval.ms 1\r\nheartbeat.interval.ms=2',
      ['consumer java: heartbeat=2 session=20000'],
    ],
    [
      'keys of both roles',
      'a.properties',
      'linger.ms=1\nsession.timeout.ms=2\nrequest.timeout.ms=3',
      ['consumer: request=3 session=2', 'producer: linger=1 request=3'],
    ],
    ['a key of any role', 'a.properties', 'request.timeout.ms=3', ['consumer+producer+broker: request=3']],
    ["a role in the file's name", 'server.properties', 'request.timeout.ms=3', ['broker java: request=3']],
    [
      "librdkafka's names",
      'a.properties',
      'bootstrap.servers=b\nmessage.timeout.ms=3',
      ['producer librdkafka: delivery=3'],
    ],
    [
      'a Connect worker',
      'a.properties',
      'offset.storage.topic=o\nsession.timeout.ms=1\nconsumer.session.timeout.ms=2',
      ['consumer connect consumer: session=2', 'Kafka Connect: session=1'],
    ],
    [
      'a connector',
      'a.json',
      '{"config": {"connector.class": "c", "heartbeat.interval.ms": "60000", "producer.override.linger.ms": 5}}',
      ['producer connect config.producer.override: linger=5', 'Kafka Connect: heartbeat=60000'],
    ],
    [
      "Spring's order of precedence",
      'application.properties',
      lines(
        'spring.kafka.consumer.properties.heartbeat.interval.ms=1',
        'spring.kafka.consumer.heartbeat_interval=2s',
        'spring.kafka.consumer.fetchMaxWait=PT1M0.5S',
        'spring.kafka.properties.fetch.max.wait.ms=3',
        'spring.kafka.properties[linger.ms]=4',
        'spring.kafka.producer.batch-size=16KB',
      ),
      ['consumer spring-kafka: fetch=60500 heartbeat=1', 'producer spring-kafka: batch=16384 linger=4'],
    ],
    [
      'Spring profiles',
      'application.yml',
      lines(
        'spring.kafka.properties: { "[session.timeout.ms]": 10_000 }',
        '---',
        'spring:\n  config.activate.on-profile: dev\n  kafka.consumer.heartbeat-interval: 1s',
        '---',
        'spring:\n  kafka.properties.session.timeout.ms: ${T:5}\n  profiles: prod',
      ),
      [
        'consumer spring-kafka: session=10000',
        'consumer spring-kafka profile dev: heartbeat=1000 session=10000',
        'consumer spring-kafka profile prod: session=?',
      ],
    ],
    [
      'a key that Spring does not bind',
      'application.yml',
      'spring.kafka.consumer: { session-timeout: 20s, heartbeat-interval: 30s }',
      ['consumer spring-kafka: heartbeat=30000', 'consumer spring.kafka.consumer: session=20000'],
    ],
    [
      'Spring Cloud Stream',
      'application.yml',
      'spring.cloud.stream.kafka:\n  binder.consumerProperties.session.timeout.ms: 1\n  bindings.in-0.consumer.configuration.heartbeat.interval.ms: 2',
      ['consumer spring-kafka: session=1', 'consumer spring-kafka in-0: heartbeat=2 session=1'],
    ],
    [
      'Quarkus channels and profiles',
      'application.properties',
      lines(
        'mp.messaging.incoming.a.session.timeout.ms=1',
        '%dev.mp.messaging.incoming.a.session.timeout.ms=2',
        'mp.messaging.outgoing.b.linger.ms=3',
        'mp.messaging.outgoing.b.retry=true',
        'mp.messaging.incoming.c.connector=smallrye-amqp',
        'mp.messaging.incoming.c.session.timeout.ms=4',
      ),
      ['consumer quarkus a: session=1', 'consumer quarkus a, profile dev: session=2', 'producer quarkus b: linger=3'],
    ],
    [
      'Compose with anchors',
      'compose.yml',
      lines(
        'x-env: &env\n  KAFKA_LOG_RETENTION_HOURS: 1\n  KAFKA_MIN_INSYNC_REPLICAS: 2',
        BROKER,
        '      <<: *env\n      KAFKA_LOG_RETENTION_HOURS: "3"',
      ),
      ['broker java kafka: log=1 min=2', 'broker java k: log=3 min=2'],
    ],
    [
      "a Kubernetes container, in Helm's template",
      'a.yaml',
      'env:\n{{- if .Values.x }}\n  - name: KAFKA_SESSION_TIMEOUT_MS\n    value: {{ .Values.t | quote }}\n{{- end }}\n  - name: KAFKA_HEARTBEAT_INTERVAL_MS\n    value: "2"',
      ['consumer kafka: heartbeat=2 session=?'],
    ],
    [
      'a file in a ConfigMap',
      'a.yaml',
      'data:\n  application.yml: |\n    spring:\n      kafka.producer.acks: 1\n  consumer.properties: |\n    session.timeout.ms=2\n',
      ['producer spring-kafka: acks=1', 'consumer java: session=2'],
    ],
    [
      'two applications in a .env file',
      '.env.local',
      'A_KAFKA_SESSION_TIMEOUT_MS=\'1\'\nB_KAFKA_SESSION_TIMEOUT_MS=\nKEY="x\nKAFKA_LINGER_MS=5\n"\nREDIS_SESSION_TIMEOUT_MS=3\nKAFKA_HEARTBEAT_INTERVAL=3',
      ['consumer a.kafka: session=1', 'consumer b.kafka: session=?', 'consumer kafka: heartbeat=?'],
    ],
    [
      "Strimzi's Connect",
      'a.yaml',
      'apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnect\nspec.config: { session.timeout.ms: 1, consumer.session.timeout.ms: 2 }',
      ['consumer connect spec.config: session=2', 'Kafka Connect: session=1'],
    ],
    [
      'Strimzi',
      'a.yaml',
      lines(
        'apiVersion: kafka.strimzi.io/v1\nkind: Kafka\nspec:\n  kafka.config: { min.insync.replicas: 2 }\n  zookeeper.config: { session.timeout.ms: 1 }',
        '---',
        'apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: { name: t }\nspec: { replicas: 1, config: { retention.ms: 5 } }',
      ),
      ['broker java: min=2', 'topic java t: replication=1 retention=5'],
    ],
  ] as const) {
    it(`are read from ${title}`, () => assert.deepEqual(blocksOf(file, text), expected));
  }

  it('are not found in files that are about something else', () => {
    for (const [file, text] of [
      ['a.properties', 'retries=3\nconstructor=1\nhttp.session.timeout.ms=1\n__proto__=2'],
      ['a.properties', 'port=80\nname=x\nthreads=4\nrequest.timeout.ms=5s'],
      [
        'application.yml',
        'spring.kafka.bootstrap-servers: b\neureka: { heartbeat-interval: 5 }\nserver.servlet.session.timeout: 30m',
      ],
      ['package.json', '{"dependencies": {"kafkajs": "2"}, "jest": {"retries": 3, "sessionTimeout": 1}}'],
      ['.env', 'KAFKA_URL=b\nSESSION_TIMEOUT_MS=5\nDB_REQUEST_TIMEOUT_MS=1'],
    ] as const) {
      assert.deepEqual(blocksOf(file, text), [], text);
    }
  });

  it('hold no credential and no address', () => {
    const text =
      'bootstrap.servers=SECRET1\nbootstrap.server=SECRET2\nsasl.jaas.config=SECRET3\nssl.key.pem=${K:SECRET4}\napi.key=SECRET5\nacks=1';
    assert.doesNotMatch(JSON.stringify(read('a.properties', text).blocks), /SECRET/);
  });
});

describe('findings', () => {
  it('judge profiles apart, and report what they share once', () => {
    const profile = (name: string, key: string): string =>
      `#---\nspring.config.activate.on-profile=${name}\nspring.kafka.properties.${key}\n`;
    const apart = profile('a', 'session.timeout.ms=10000') + profile('b', 'heartbeat.interval.ms=15000');
    assert.deepEqual(findingsOf('application.properties', apart), []);
    assert.deepEqual(findingsOf('application.properties', `spring.kafka.properties.linger.ms=5s\n${apart}`), [
      '1 unit',
    ]);
  });

  it("do not rest on a default in a profile's own file", () => {
    const text = 'spring.kafka.consumer.heartbeat-interval: 50s';
    assert.equal(findingsOf('application.yml', text).length, 1);
    assert.deepEqual(findingsOf('application-prod.yml', text), []);
  });

  it("take the bounds of the file's own broker", () => {
    const app = '  app:\n    environment:\n      SPRING_KAFKA_CONSUMER_PROPERTIES_SESSION_TIMEOUT_MS: 4000\n';
    assert.deepEqual(
      findingsOf('compose.yml', `${BROKER}\n      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 1000\n${app}`),
      [],
    );
    assert.equal(
      findingsOf('compose.yml', `${BROKER}\n      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 5000\n${app}`).length,
      1,
    );
  });

  it('leave alone a unit that the application may convert, a placeholder, and a line marked as meant', () => {
    assert.deepEqual(
      findingsOf('compose.yml', `${BROKER} { KAFKA_BROKER_ID: ignored }\n    command: kafka-topics`),
      [],
    );
    assert.deepEqual(findingsOf('.env', 'KAFKA_SESSION_TIMEOUT_MS=20s'), []);
    assert.deepEqual(findingsOf('a.properties', 'linger.ms=@linger@\nbatch.size=SIZE\nacks={{acks}}'), []);
    assert.deepEqual(findingsOf('a.properties', '# kafka-lab-ignore\nlinger.ms=5s'), []);
  });
});
