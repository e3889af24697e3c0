import assert from 'node:assert/strict';
import type { Edit } from '../../../src/config/block';
import { configHover } from '../../../src/extension/language/config-hover';
import { findingsOf, read } from './read';
import { SHAPES } from './shapes';

const hover = (file: string, text: string, word: string): string =>
  configHover(read(file, text).blocks, text.indexOf(word), 'file:///a (1)', 'dark')?.parts.join('\n') ?? '';

const applied = (text: string, edits: readonly Edit[]): string =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text);

describe('each shape', () => {
  for (const { title, file, text, word, says } of SHAPES) {
    it(`explains ${title}, finds no fault, and can be read half typed`, () => {
      assert.match(hover(file, text, word), says);
      assert.equal(
        hover(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`, word).replace(/\(command.*/g, ''),
        hover(file, text, word).replace(/\(command.*/g, ''),
      );
      assert.deepEqual(findingsOf(file, text), []);
      for (let end = 0; end < text.length; end += 3) {
        for (const { at } of read(file, text.slice(0, end)).findings()) assert.ok(at.start <= at.end && at.end <= end);
      }
    });
  }
});

describe('a hover', () => {
  for (const [text, expected] of [
    ['session.timeout.ms=${T:20000}', /= \*unknown\*[^]*falls back to 20 s/],
    ['session.timeout.ms=20000\nsession.timeout.ms=30000', /20 s[^]*Another line sets it too/],
    [
      'session.timeout.ms=20000',
      /!\[heartbeat.interval.ms 3 s \(default\), session.timeout.ms 20 s.*\]\(data:image\/svg/,
    ],
    ['session.timeout.ms=20000', /\[Try this config\]\(command:kafkaLab.tryConfig\?[^()\s]+\) · \[Open the lab\]/],
    ['kafka.consumer.session-timeout=30', /= \*unknown\*[^]*gives no unit/],
    ['spring.kafka.producer.properties.session.timeout.ms=20000', /20 s[^]*This producer has no such setting/],
    ['commit.interval.ms=2000\napplication.id=a\nbootstrap.servers=b', /2 s[^]*not one of the consumer's/],
  ] as const) {
    it(`explains ${JSON.stringify(text)}`, () => assert.match(hover('a.properties', text, text), expected));
  }

  it('draws no conclusion from a neighbour that is a placeholder', () => {
    assert.doesNotMatch(
      hover('a.properties', 'session.timeout.ms=20000\nheartbeat.interval.ms=${B}', 'session'),
      /noticed after|\b3 s/,
    );
  });

  it("keeps the user's text as text", () => {
    const attack = '`[a](command:b)<img src=c>';
    const text = `spring.kafka.properties.acks: 1\n---\nspring.profiles: "${attack}"\nspring.kafka.properties.linger.ms: "x${attack}"`;
    const markdown = hover('application.yml', text, 'linger');
    assert.match(markdown, /command:b/);
    assert.doesNotMatch(markdown.replace(/`[^`\n]*`/g, ''), /command:b|<img/);
  });
});

describe('a quick fix', () => {
  const classicOnly = (each: (name: string, value: string) => string): string[] => [
    each('group.protocol', 'consumer'),
    each('session.timeout.ms', '20000'),
  ];
  const [javaProtocol, javaSession] = classicOnly((name, value) => `  p.put("${name}", "${value}");\n`);
  for (const [file, before, after] of [
    ['consumer.properties', 'session.timeout.ms = 20s  \n', 'session.timeout.ms = 20000  \n'],
    ['consumer.properties', 'sesion.timeout.ms=20000', 'session.timeout.ms=20000'],
    [
      'consumer.properties',
      'group.protocol=consumer\r\nsession.timeout.ms=20000\r\nfetch.min.bytes=1',
      'group.protocol=consumer\r\nfetch.min.bytes=1',
    ],
    [
      'application.yml',
      'spring.kafka.consumer:\n  heartbeat-interval: "1m" # slow',
      'spring.kafka.consumer:\n  heartbeat-interval: "15s" # slow',
    ],
    [
      'application.yml',
      'spring.kafka.properties: { "[lingr.ms]": 5 }',
      'spring.kafka.properties: { "[linger.ms]": 5 }',
    ],
    [
      'a.yml',
      'services.c.environment:\n- CONNECT_CONSUMER_SESION_TIMEOUT_MS=9000',
      'services.c.environment:\n- CONNECT_CONSUMER_SESSION_TIMEOUT_MS=9000',
    ],
    [
      'a.json',
      '{"key.deserializer": "d", "group.protocol": "consumer", "session.timeout.ms": 20000}',
      '{"key.deserializer": "d", "group.protocol": "consumer"}',
    ],
    ['Kafka.java', `void f() {\n${javaProtocol}${javaSession}}`, `void f() {\n${javaProtocol}}`],
    ['Kafka.java', 'p.setProperty("linger.ms", "5s");', 'p.setProperty("linger.ms", "5000");'],
    [
      'a.js',
      "import 'kafkajs'\nk.consumer({ sesionTimeout: 9000, groupId })",
      "import 'kafkajs'\nk.consumer({ sessionTimeout: 9000, groupId })",
    ],
    [
      'a.cs',
      'new ProducerConfig { Acks = Acks.Leader, EnableIdempotence = true }',
      'new ProducerConfig { Acks = Acks.All, EnableIdempotence = true }',
    ],
    [
      'a.cs',
      'c = new ConsumerConfig { HeartbeatIntervalMs = 60_000 }',
      'c = new ConsumerConfig { HeartbeatIntervalMs = 15000 }',
    ],
    [
      'a.go',
      'import "github.com/IBM/sarama"\nc.Consumer.Group.Session.Timeout = 20000',
      'import "github.com/IBM/sarama"\nc.Consumer.Group.Session.Timeout = 20 * time.Second',
    ],
  ] as const) {
    it(`mends ${JSON.stringify(before)}`, () => {
      const [finding] = read(file, before).findings();
      assert.equal(applied(before, finding?.fixes[0]?.edits ?? []), after);
      assert.deepEqual(findingsOf(file, after), []);
    });
  }
});

describe('a file past the limits', () => {
  it('is refused with the cause', () => {
    const aliases = Array.from({ length: 9 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]`).join('\n');
    const profiles = Array.from(
      { length: 700 },
      (_, i) => `%p${i}.kafka.linger.ms=1\nmp.messaging.outgoing.c${i}.acks=1`,
    ).join('\n');
    assert.match(read('a.java', `// kafka${' '.repeat(3e6)}`).refusal!, /larger than 2 MiB/);
    assert.match(read('a.yml', `kafka: ${'['.repeat(100)}`).refusal!, /nested more than 32/);
    assert.match(read('a.yml', `kafka: &k0 [1]\n${aliases}`).refusal!, /aliases/);
    assert.match(read('a.properties', profiles).refusal!, /more than 200,000 settings/);
  });
});
