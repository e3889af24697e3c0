// A real cluster with ACLs and three listeners on each broker: plaintext, TLS with a client certificate, and SASL over TLS.
import { join } from 'node:path';
import { JavaProcess } from '../conformance/java-process';
import { RealKafka } from '../conformance/kafka';
import type { Mode } from '../conformance/modes';
import { freePorts } from '../conformance/ports';
import { store, STORE_PASSWORD } from './stores';
import { javaArguments, kafkaTool, TOOLS } from './tools';

export const PASSWORD = 'test-only-p4ss';

const AUTHORIZERS: Record<Mode, string> = {
  zookeeper: 'kafka.security.authorizer.AclAuthorizer',
  kraft: 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
};

const CONFIG_TOOLS: Record<Mode, string> = {
  zookeeper: 'kafka.admin.ConfigCommand',
  kraft: 'org.apache.kafka.tools.ConfigCommand',
};

export class SecureKafka {
  private readonly consumers = new Map<string, JavaProcess>();

  /** `admin` may do anything, and `guest` nothing. */
  static async start(mode: Mode): Promise<SecureKafka> {
    const [tls, sasl] = [await freePorts(3), await freePorts(3)];
    const login = (module: string): string => `org.apache.kafka.common.security.${module}`;
    const kafka = await RealKafka.start({
      mode,
      config: {
        'authorizer.class.name': AUTHORIZERS[mode],
        'super.users': 'User:ANONYMOUS;User:admin;User:CN=test-only-client',
        'offsets.topic.num.partitions': 5,
        'group.initial.rebalance.delay.ms': 0,
      },
      brokerConfig: (id, port) => ({
        listeners: `PLAINTEXT://127.0.0.1:${port},SSL://127.0.0.1:${tls[id - 1]},SASL_SSL://127.0.0.1:${sasl[id - 1]}`,
        ...store('keystore', 'broker.p12'),
        ...store('truststore', 'trust.p12'),
        'ssl.key.password': STORE_PASSWORD,
        'listener.security.protocol.map': 'CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL',
        'ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        'listener.name.sasl_ssl.plain.sasl.jaas.config': `${login('plain.PlainLoginModule')} required user_admin="${PASSWORD}" user_guest="${PASSWORD}";`,
        'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': `${login('scram.ScramLoginModule')} required;`,
        'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${login('scram.ScramLoginModule')} required;`,
      }),
    });
    const secure = new SecureKafka(kafka, `127.0.0.1:${tls[0]}`, `127.0.0.1:${sasl[0]}`);
    for (const bits of [256, 512])
      await secure.tool(
        CONFIG_TOOLS[mode],
        '--alter',
        '--user',
        'admin',
        '--add-config',
        `SCRAM-SHA-${bits}=[password=${PASSWORD}]`,
      );
    return secure;
  }

  private constructor(
    readonly kafka: RealKafka,
    readonly tlsAddress: string,
    readonly saslAddress: string,
  ) {}

  tool(main: string, ...args: string[]): Promise<string> {
    return kafkaTool(this.kafka.mode, main, '--bootstrap-server', this.kafka.bootstrap, ...args);
  }

  startConsumer(name: string, group: string, setting: string): void {
    const settings = [`client.id=${name}`, 'auto.commit.interval.ms=500', setting].flatMap((each) => [
      '--consumer-property',
      each,
    ]);
    const args = [
      '--bootstrap-server',
      this.kafka.bootstrap,
      '--topic',
      'orders',
      '--group',
      group,
      '--from-beginning',
      ...settings,
    ];
    const consumer = new JavaProcess(
      name,
      javaArguments(this.kafka.mode, TOOLS.consumer, args),
      join(this.kafka.folder, `${name}.log`),
    );
    this.consumers.set(name, consumer);
    consumer.start();
  }

  consumer(name: string): JavaProcess {
    return this.consumers.get(name)!;
  }

  async close(): Promise<void> {
    await Promise.all([...this.consumers.values()].map((consumer) => consumer.kill()));
    await this.kafka.close();
  }
}
