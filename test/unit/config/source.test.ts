import assert from 'node:assert/strict';
import { blocksOf, findingsOf, read } from './read';

const java = (body: string, members = ''): string =>
  `import org.apache.kafka.clients.consumer.*;\nclass A {\n${members}\nvoid f(int given) {\nProperties p = new Properties();\n${body}\n}\n}`;
const SESSION = 'ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG';
const BEAT = 'ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG';

describe('a value in source code', () => {
  const wrappers: Record<string, (value: string, before: string) => string> = {
    'A.java': (value, before) => java(`p.put(${SESSION}, ${value});`, before),
    'a.kt': (value, before) => `import org.apache.kafka.*\n${before}\nval c = mapOf("session.timeout.ms" to ${value})`,
    'a.ts': (value, before) =>
      `import { Kafka } from 'kafkajs'\n${before}\nkafka.consumer({ sessionTimeout: ${value} })`,
    'a.py': (value, before) =>
      `from kafka import KafkaConsumer\n${before}\ndef f(given=5):\n    KafkaConsumer(session_timeout_ms=${value})`,
    'a.go': (value, before) =>
      `import "github.com/IBM/sarama"\n${before}\nfunc f(given int) {\nc.Consumer.Group.Session.Timeout = ${value}\n}`,
    'a.cs': (value, before) =>
      `using Confluent.Kafka;\nclass A {\n${before}\nobject c = new ConsumerConfig { SessionTimeoutMs = ${value} };\n}`,
  };
  for (const [file, value, expected, before = ''] of [
    ['A.java', '2 * 60_000', '120000'],
    ['A.java', '(1 + 2) * 1000 - 500', '2500'],
    ['A.java', '"20000"', '20000'],
    ['A.java', '"" + 20 * 1000', '20000'],
    ['A.java', 'String.valueOf(TimeUnit.MINUTES.toMillis(2))', '120000'],
    ['A.java', '(int) Duration.ofSeconds(20).toMillis()', '20000'],
    ['A.java', 'Integer.toString(Integer.MAX_VALUE)', '2147483647'],
    ['A.java', 'A.T * 2', '6000', 'private static final int S = 1000;\nstatic final int T = 3 * S;'],
    ['A.java', 'Other.T', '?', 'static final int T = 3;'],
    ['A.java', 'given', '?', 'static final int given = 3;'],
    ['A.java', 'injected', '?', '@Value("${t}") private int injected = 3000;'],
    ['A.java', 'X', '?', 'static final int X = Y; static final int Y = X;'],
    ['A.java', '30 * 24 * 60 * 60 * 1000', '?'],
    ['A.java', '30L * 24 * 60 * 60 * 1000', '2592000000'],
    ['A.java', '10000 / 3', '?'],
    ['A.java', '010000', '?'],
    ['A.java', 'fast ? 1000 : 2000', '?'],
    ['A.java', 'env.getProperty("t", "1000")', '?'],
    ['A.java', 'Duration.ofSeconds(20)', '?'],
    ['A.java', '"${kafka.session}"', '?'],
    ['a.kt', 'T.toString()', '7000', 'private const val T: Int = 7_000'],
    ['a.kt', '"$T"', '?'],
    ['a.ts', 'T\n  * 1000', '9000', 'const T = 9'],
    ['a.ts', 'T', '?', 'let T = 9\nif (slow) T = 10'],
    ['a.ts', 'T', '?', 'let T = 9\nT *= 2'],
    ['a.ts', 'Number(process.env.T) || 1000', '?'],
    ['a.ts', '2 ** 14', '?'],
    ['a.py', 'T * 1000', '9000', 'T: int = 9'],
    ['a.py', 'int(timedelta(minutes=2).total_seconds() * 1000)', '120000'],
    ['a.py', 'given', '?', 'given = 7'],
    ['a.py', 'settings.T', '?', 'T = 7'],
    ['a.go', 'T', '90000', 'const (\n\tS = 30\n\tT time.Duration = 3 * S * time.Second\n)'],
    ['a.go', 'time.Duration(20) * time.Second', '20000'],
    ['a.go', 'time.Duration(given) * time.Second', '?'],
    ['a.go', 't', '?', 'var t = time.Second\nfunc init() { flag.DurationVar(&t, "t", 0, "") }'],
    ['a.go', '20000', '0.02'],
    ['a.cs', 'T', '8000', 'private const int T = 8_000;'],
    ['a.cs', 'options.T ?? 1000', '?'],
  ] as [string, string, string, string?][]) {
    it(`${JSON.stringify(value)} in ${file} is ${expected === '?' ? 'unknown' : expected}`, () => {
      const entries = read(file, wrappers[file]!(value, before)).blocks.flatMap((block) => block.entries);
      assert.deepEqual(
        entries.map((entry) => `${entry.name}=${entry.value ?? '?'}`),
        [`session.timeout.ms=${expected}`],
      );
    });
  }
});

describe('the clients of a source file', () => {
  for (const [title, file, text, expected] of [
    [
      'two objects in one method',
      'A.java',
      java(
        `Map<String, Object> q = new HashMap<>();\np.put(${SESSION}, 7000);\nq.put(${BEAT}, 8000);\nq.put(${SESSION}, 9000);`,
      ),
      ['consumer java: session=7000', 'consumer java: heartbeat=8000 session=9000'],
    ],
    [
      'one name in two methods',
      'A.java',
      java(`p.put(${SESSION}, 7000);`, `void g(Properties p) { p.put(${BEAT}, 8000); }`),
      ['consumer java: heartbeat=8000', 'consumer java: session=7000'],
    ],
    [
      'the two sides of an if',
      'A.java',
      java(`if (a) p.put(${SESSION}, 7000);\nelse { p.put(${BEAT}, 8000); }`),
      ['consumer java: session=7000', 'consumer java: heartbeat=8000'],
    ],
    [
      'Map.of, entries, a builder and double braces',
      'A.java',
      java(
        `a = Map.of(${SESSION}, 1, ${BEAT}, 2);\nb = Map.ofEntries(entry(${SESSION}, 3), Map.entry(${BEAT}, 4));\nc = ImmutableMap.<String, Object>builder()\n.put(${SESSION}, 5)\n.put(${BEAT}, 6).build();\nd = new Properties() {{ put(${SESSION}, 7); put(${BEAT}, 8); }};`,
      ),
      [1, 3, 5, 7].map((ms) => `consumer java: heartbeat=${ms + 1} session=${ms}`),
    ],
    [
      'Streams, with a prefix',
      'A.java',
      java(
        `p.put(StreamsConfig.APPLICATION_ID_CONFIG, "a");\np.put(${SESSION}, 7);\np.put(StreamsConfig.producerPrefix(ProducerConfig.LINGER_MS_CONFIG), 5);`,
      ),
      ['consumer streams: application=? session=7', 'producer streams: linger=5'],
    ],
    [
      'an admin client',
      'A.java',
      java('p.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 5);'),
      ['admin client: request=5'],
    ],
    [
      'a constant in an annotation',
      'A.java',
      java('', '@KafkaListener(properties = ConsumerConfig.MAX_POLL_RECORDS_CONFIG + "=100") void g() {}'),
      ['consumer spring-kafka: max=100'],
    ],
    [
      "Kotlin's apply",
      'a.kt',
      `import org.apache.kafka.*\nval p = Properties().apply {\n  put(${SESSION}, 1)\n  this[${BEAT}] = 2\n}\np["max.poll.records"] = 3`,
      ['consumer java: heartbeat=2 max=3 session=1'],
    ],
    [
      'kafkajs, with its retry options and a shorthand',
      'a.js',
      "import { Kafka } from 'kafkajs'\nconst sessionTimeout = 7000, re = /['`]/\nk.consumer({ sessionTimeout, retry: { initialRetryTime: 50 } })\nk.producer({ idempotent: true })\nfetch(url, { timeout: 5, retries: 3 })",
      ['consumer kafkajs: retry=50 session=7000', 'producer kafkajs: enable=true'],
    ],
    [
      'two Python functions',
      'a.py',
      "import confluent_kafka\ndef a():\n    conf = {'linger.ms': 5}\n\ndef b():\n    conf = {}\n    conf['session.timeout.ms'] = 7",
      ['producer librdkafka: linger=5', 'consumer librdkafka: session=7'],
    ],
    [
      "Kafka's own classes",
      'A.java',
      java(
        'p.put("group.protocol", GroupProtocol.CONSUMER.name());\np.put("partition.assignment.strategy", List.of(RangeAssignor.class));',
      ),
      ['consumer java: group=consumer partition=org.apache.kafka.clients.consumer.RangeAssignor'],
    ],
    [
      "Spring's TopicBuilder",
      'A.java',
      java('return TopicBuilder.name("t").replicas(1).config("min.insync.replicas", "2").build();'),
      ['topic java: min=2 replication=1'],
    ],
    [
      'C# that imports elsewhere',
      'a.cs',
      'var p = new ProducerConfig { LingerMs = 5 };',
      ['producer dotnet: linger=5'],
    ],
    [
      'a placeholder to look up',
      'A.java',
      java('', '@Value("${kafka.producer.linger-ms:1}") int x;'),
      ['producer java: linger=?'],
    ],
    ["a container's environment", 'A.java', java('c.withEnv("KAFKA_LOG_RETENTION_MS", "5");'), ['broker java: log=5']],
    [
      'a table of names',
      'kafka.go',
      'var m = map[string]string{"retention.ms": "log.retention.ms"}',
      ['topic java: retention=?', 'broker java: log=?'],
    ],
    [
      'aiokafka',
      'a.py',
      'from aiokafka import AIOKafkaProducer\nAIOKafkaProducer(linger_ms=5)',
      ['producer aiokafka: linger=5'],
    ],
    ['a call that only kafkajs has', 'a.js', 'kafka.consumer({ sessionTimeout: 7 })', ['consumer kafkajs: session=7']],
    ['options for an unknown client', 'a.js', 'export const kafka = { sessionTimeout: 7 }', ['consumer: session=7']],
    ['no import', 'kafka_config.py', "CONF = {'session.timeout.ms': 7}", ['consumer: session=7']],
    [
      "one sarama config for both roles, with the client's own words",
      'a.go',
      'import "github.com/IBM/sarama"\nfunc f() {\nc := sarama.NewConfig()\nc.Producer.RequiredAcks = sarama.WaitForAll\nc.Consumer.Offsets.Initial = pick(sarama.OffsetOldest)\n}',
      ['consumer sarama: auto=?', 'producer sarama: acks=all'],
    ],
    [
      'franz-go',
      'a.go',
      'import "github.com/twmb/franz-go/pkg/kgo"\nfunc f() {\nopts := []kgo.Opt{\nkgo.ProducerLinger(time.Second),\nkgo.RequiredAcks(kgo.LeaderAck()),\nkgo.DisableIdempotentWrite(),\n}\n}',
      ['producer franz-go: acks=1 enable=false linger=1000'],
    ],
    [
      'kafka-go',
      'a.go',
      'import "github.com/segmentio/kafka-go"\nvar r = kafka.NewReader(kafka.ReaderConfig{SessionTimeout: time.Minute})\nvar s = &http.Server{ReadTimeout: time.Second}',
      ['consumer kafka-go: session=60000'],
    ],
    [
      'a C# enum, and a dictionary',
      'a.cs',
      'using Confluent.Kafka;\nvar p = new ProducerConfig { Acks = Acks.Leader };\nvar d = new Dictionary<string, string> { { "session.timeout.ms", "7" }, ["group.id"] = "g" };',
      ['producer dotnet: acks=1', 'consumer librdkafka: group=g session=7'],
    ],
  ] as const) {
    it(`are told apart in ${title}`, () => assert.deepEqual(blocksOf(file, text), expected));
  }

  it('are not found in comments, in strings, or in a file that is not about Kafka', () => {
    for (const [file, text] of [
      [
        'A.java',
        java(
          `// p.put(${SESSION}, 1);\n/* p.put("linger.ms", 1); */ log("p.put(\\"linger.ms\\", 1)");\nvar s = """\np.put("linger.ms", 1);""";`,
        ),
      ],
      ['a.py', "import kafka\n'''\nKafkaConsumer(session_timeout_ms=1)\n'''\n# KafkaConsumer(session_timeout_ms=1)"],
      [
        'a.js',
        "import 'kafkajs'\nconst s = `k.consumer({ sessionTimeout: 1 })`\nnew Socket({ heartbeatInterval: 5, requestTimeout: 1 })",
      ],
      ['a.js', "zookeeper.connect({ sessionTimeout: 1, 'request.timeout.ms': 5 })"],
      ['a.cs', 'var o = new HttpOptions { RequestTimeoutMs = 5, SessionTimeoutMs = 1 };'],
    ] as const) {
      assert.deepEqual(blocksOf(file, text), [], text);
    }
  });

  it('are judged by their defaults only where nothing unseen may be merged in', () => {
    const slowBeat = `p.put(${BEAT}, 50000);\n`;
    assert.equal(findingsOf('A.java', java(`${slowBeat}p.put("group.id", g);\nnew KafkaConsumer<>(p);`)).length, 1);
    for (const more of [
      'p.putAll(overrides);',
      'p.load(in);',
      'tune(p);',
      'p.put(key, value);',
      `if (a) { p.put(${SESSION}, 90000); }`,
    ]) {
      assert.deepEqual(findingsOf('A.java', java(slowBeat + more)), [], more);
    }
    const kafkajs = (options: string): string[] => findingsOf('a.js', `import 'kafkajs'\nk.consumer({ ${options} })`);
    assert.equal(kafkajs('heartbeatInterval: 35000').length, 1);
    assert.deepEqual(findingsOf('Kafka.kt', 'val c = base + mapOf("heartbeat.interval.ms" to 50000)'), []);
    assert.deepEqual(kafkajs('...base, heartbeatInterval: 35000'), []);
    assert.deepEqual(findingsOf('a.py', 'import kafka\nkafka.KafkaConsumer(heartbeat_interval_ms=50000, **more)'), []);
  });

  it('take no value from a list of names or from a default for a lookup', () => {
    const text = java('List.of("session.timeout.ms", "linger.ms");\nconfig.getInt("session.timeout.ms", 1);');
    assert.deepEqual(blocksOf('A.java', text), [
      'consumer java: session=?',
      'producer java: linger=?',
      'consumer java: session=?',
    ]);
  });
});
