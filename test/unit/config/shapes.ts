// One file in each of the shapes in which people write Kafka's settings, for the unit and the host tests.

export interface Shape {
  title: string;
  file: string;
  text: string;
  /** The text to hover over. */
  word: string;
  /** What the hover says. */
  says: RegExp;
}

const NOTICED = /= \*\*20 s\*\*[^]*after 16–20 s/;
const noticed = (owner: string, defaultMs = 45_000): RegExp =>
  new RegExp(`20 s\\*\\* · ${owner}[^]*after 16–20 s[^]*Default:\\*\\* \`${defaultMs}\``);

export const SHAPES: Shape[] = [
  {
    title: 'a properties file',
    file: 'consumer.properties',
    text: 'session.timeout.ms=20000\nheartbeat.interval.ms=4000\n',
    word: 'session',
    says: noticed('Kafka Java consumer'),
  },
  {
    title: "Spring's typed keys",
    file: 'application.yml',
    text: 'spring:\n  kafka:\n    consumer:\n      heartbeat-interval: PT4S\n      max-poll-interval: 2m\n',
    word: 'max-poll',
    says: /max\.poll\.interval\.ms\*\* = \*\*2 min\*\* · Spring/,
  },
  {
    title: "Spring's pass-through",
    file: 'application.properties',
    text: 'spring.kafka.consumer.properties[session.timeout.ms]=20000\nspring.kafka.properties.heartbeat.interval.ms=4000\n',
    word: 'session',
    says: noticed('Spring'),
  },
  {
    title: "Spring's relaxed names",
    file: 'spring.env',
    text: 'SPRING_KAFKA_CONSUMER_PROPERTIES_SESSION_TIMEOUT_MS=20000\nSPRING_KAFKA_CONSUMER_HEARTBEATINTERVAL=4s\n',
    word: 'SESSION',
    says: noticed('Spring'),
  },
  {
    title: 'a Spring annotation',
    file: 'Listener.java',
    text: 'class L {\n  @KafkaListener(topics = "t", properties = {"session.timeout.ms:20000", "heartbeat.interval.ms=4000"})\n  void on(String s) {}\n}\n',
    word: 'session',
    says: noticed('Spring'),
  },
  {
    title: 'Quarkus',
    file: 'quarkus.yaml',
    text: 'kafka:\n  heartbeat.interval.ms: 4000\nmp:\n  messaging:\n    incoming:\n      jobs:\n        session:\n          timeout:\n            ms: 20000\n',
    word: 'ms: 20000',
    says: noticed('Quarkus.*`jobs`'),
  },
  {
    title: 'a broker in Compose',
    file: 'compose.yaml',
    text: 'services:\n  kafka:\n    image: apache/kafka\n    environment:\n      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 2000\n',
    word: 'GROUP_MIN',
    says: /group\.min\.session\.timeout\.ms\*\* = \*\*2 s\*\* · Kafka broker[^]*`6000`/,
  },
  {
    title: 'Connect in Compose',
    file: 'docker-compose.yml',
    text: 'services:\n  connect:\n    environment:\n      - CONNECT_CONSUMER_MAX_POLL_INTERVAL_MS=90000\n',
    word: 'MAX_POLL',
    says: /= \*\*1 min 30 s\*\* · Kafka Connect consumer/,
  },
  {
    title: 'a .env file',
    file: '.env',
    text: 'export APP_KAFKA_SESSION_TIMEOUT_MS=20000 # a comment\nAPP_KAFKA_HEARTBEAT_INTERVAL_MS="4000"\n',
    word: 'SESSION',
    says: new RegExp(`${NOTICED.source}[^]*does not say which client`),
  },
  {
    title: 'Java',
    file: 'App.java',
    text: 'import org.apache.kafka.clients.consumer.*;\nclass App {\n  static final int BEAT = 4_000;\n  void run(Properties p) {\n    p.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 5 * BEAT);\n    p.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, BEAT);\n    // p.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1);\n  }\n}\n',
    word: 'SESSION',
    says: noticed('Kafka Java consumer'),
  },
  {
    title: 'Kotlin',
    file: 'App.kt',
    text: 'import org.apache.kafka.clients.consumer.ConsumerConfig\nval config = mapOf(\n  ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG to 20.seconds.inWholeMilliseconds.toInt(),\n  "heartbeat.interval.ms" to "4000",\n)\n',
    word: 'SESSION',
    says: noticed('Kafka Java consumer'),
  },
  {
    title: 'kafkajs',
    file: 'app.js',
    text: "const { Kafka } = require('kafkajs')\nconst consumer = kafka.consumer({ groupId: 'g', sessionTimeout: 20000, heartbeatInterval: 4e3 })\n",
    word: 'session',
    says: /sessionTimeout\*\* = \*\*20 s\*\* · kafkajs consumer[^]*Default:\*\* `30000`/,
  },
  {
    title: "Confluent's JavaScript client in TypeScript",
    file: 'app.ts',
    text: "import { KafkaJS } from '@confluentinc/kafka-javascript';\nconst SESSION: number = 20_000;\nkafka.consumer({ 'heartbeat.interval.ms': 4000, kafkaJS: { groupId: 'g', sessionTimeout: SESSION } });\n",
    word: 'sessionT',
    says: noticed('Confluent JavaScript', 30_000),
  },
  {
    title: 'kafka-python',
    file: 'app.py',
    text: "from kafka import KafkaConsumer\n\nc = KafkaConsumer('t', session_timeout_ms=20 * 1000,\n                  heartbeat_interval_ms=4000)\n",
    word: 'session',
    says: noticed('kafka-python consumer'),
  },
  {
    title: 'confluent-kafka in Python',
    file: 'confluent.py',
    text: "from confluent_kafka import Consumer\nconf = {'session.timeout.ms': 20000}\nconf['heartbeat.interval.ms'] = 4000\nConsumer(conf)\n",
    word: 'session',
    says: noticed('librdkafka consumer'),
  },
  {
    title: 'confluent-kafka in Go',
    file: 'confluent.go',
    text: 'import "github.com/confluentinc/confluent-kafka-go/v2/kafka"\nfunc main() {\n\tc, err := kafka.NewConsumer(&kafka.ConfigMap{"session.timeout.ms": 20000, "heartbeat.interval.ms": 4000})\n}\n',
    word: 'session',
    says: noticed('librdkafka consumer'),
  },
  {
    title: 'sarama',
    file: 'main.go',
    text: 'import "github.com/IBM/sarama"\nfunc main() {\n\tc := sarama.NewConfig()\n\tc.Consumer.Group.Session.Timeout = 20 * time.Second\n\tc.Consumer.Group.Heartbeat.Interval = time.Millisecond * 4000\n}\n',
    word: 'Session',
    says: noticed('sarama consumer', 10_000),
  },
  {
    title: 'C#',
    file: 'Program.cs',
    text: 'using Confluent.Kafka;\nvar config = new ConsumerConfig\n{\n    SessionTimeoutMs = (int)TimeSpan.FromSeconds(20).TotalMilliseconds,\n};\nconfig.HeartbeatIntervalMs = 4000;\n',
    word: 'Session',
    says: noticed('Confluent .NET consumer'),
  },
  {
    title: 'appsettings.json',
    file: 'appsettings.json',
    text: '{\n\t// orders\n\t"Orders": { "BootstrapServers": "b:9092", "SessionTimeoutMs": 20000, "HeartbeatIntervalMs": "4000", }\n}\n',
    word: 'Session',
    says: noticed('.*consumer'),
  },
  {
    title: 'Strimzi',
    file: 'bridge.yaml',
    text: 'apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaBridge\nspec:\n  consumer:\n    config:\n      session.timeout.ms: 20000\n      heartbeat.interval.ms: 4000\n',
    word: 'session',
    says: noticed('Kafka Java consumer'),
  },
];
