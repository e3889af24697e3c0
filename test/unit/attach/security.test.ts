import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import {
  propertiesFile,
  saslOverTls,
  type Settings,
  store,
  STORE_PASSWORD,
  storeFile,
  TLS,
} from '../../../scripts/attach/stores';
import { type AttachError, targetOf } from '../../../src/attach';
import { scram } from '../../../src/attach/security/sasl';
import { Front } from './front';

const PASSWORD = 'se"cr\\et, =ü;';

describe('TLS and SASL', () => {
  const front = new Front();
  const read = async (settings: Settings): Promise<unknown> =>
    (await front.reader({ file: propertiesFile(settings) }).sample()).problems;
  const refusal = (settings: Settings, kind: string, pattern: RegExp): Promise<void> =>
    assert.rejects(read(settings), (error: AttachError) => {
      assert.match(error.message, pattern);
      assert.doesNotMatch(error.message, /hunter2|test-only\b(?![/\\])/);
      return error.kind === kind;
    });
  const inline = (name: string): string => readFileSync(storeFile(name), 'utf8').replaceAll('\n', ' ');

  it('takes the CA and the client certificate from PKCS12, JKS and PEM, under Java’s names and librdkafka’s', async () => {
    await front.start({ brokers: 1, tls: 'broker.p12', wantsCertificate: true });
    const ways = [
      { ...TLS, ...store('keystore', 'client.p12') },
      {
        'security.protocol': 'ssl',
        'ssl.truststore.location': storeFile('trust.jks'),
        ...store('keystore', 'client.jks'),
      },
      {
        'security.protocol': 'SSL',
        'ssl.truststore.certificates': inline('ca.pem'),
        'ssl.keystore.certificate.chain': inline('client.pem'),
        'ssl.keystore.key': inline('client-encrypted.key'),
        'ssl.key.password': STORE_PASSWORD,
      },
      {
        'security.protocol': 'ssl',
        'ssl.ca.location': storeFile('ca.pem'),
        'ssl.certificate.location': storeFile('client.pem'),
        'ssl.key.location': storeFile('client-encrypted.key'),
        'ssl.key.password': STORE_PASSWORD,
      },
    ];
    for (const settings of ways) assert.deepEqual(await read(settings), []);
    await assert.rejects(read(TLS), /client certificate/);
  });

  it('sends nothing to a broker whose CA is not trusted, even if the keystore holds that CA', async () => {
    await front.start({ brokers: 1, tls: 'broker.p12', sasl: { password: 'hunter2' } });
    const other = { 'ssl.truststore.location': storeFile('other-ca.pem'), ...store('keystore', 'client.p12') };
    await refusal(
      { ...saslOverTls('PLAIN', 'me', 'hunter2'), ...other },
      'certificate',
      /not trusted.*ssl\.truststore\.location/,
    );
    await refusal({ 'security.protocol': 'SSL' }, 'certificate', /not trusted/);
    assert.deepEqual(front.requests, []);
  });

  it('checks the host name, whatever the settings say', async () => {
    await front.start({ brokers: 1, tls: 'misnamed.p12' });
    await refusal(
      { ...TLS, 'ssl.endpoint.identification.algorithm': '' },
      'certificate',
      /Host names are always checked/,
    );
  });

  it('logs in with PLAIN and SCRAM, and names a refusal without the password', async () => {
    await front.start({ brokers: 1, tls: 'broker.p12', sasl: { password: PASSWORD } });
    for (const mechanism of ['PLAIN', 'SCRAM-SHA-512']) {
      assert.deepEqual(await read(saslOverTls(mechanism, 'me', PASSWORD)), []);
      await refusal(
        saslOverTls(mechanism, 'me', 'hunter2'),
        'login',
        /refused the .* login: check the user name and the password/,
      );
    }
    await refusal(saslOverTls('SCRAM-SHA-256', 'me', 'hunter2'), 'login', /it offers PLAIN, SCRAM-SHA-512/);
    await refusal(TLS, 'address', /wants a SASL login/);
  });

  it('does not believe a server that cannot prove that it knows the password', async () => {
    await front.start({ brokers: 1, tls: 'broker.p12', sasl: { password: 'other', impostor: true } });
    await refusal(saslOverTls('SCRAM-SHA-512', 'me', 'hunter2'), 'login', /signature/);
    assert.ok(!front.requests.some(({ name }) => name === 'Metadata'));
  });

  it('computes the SCRAM example of RFC 7677, and refuses a weak or foreign challenge', async () => {
    const [nonce, full] = ['rOprNGfwEbeRWgbNEkqO', 'rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0'];
    const sent: string[] = [];
    const play = (...answers: string[]): Promise<string | undefined> =>
      scram(
        { mechanism: 'SCRAM-SHA-256', username: 'user', password: 'pencil' },
        (message) => {
          sent.push(message);
          return Promise.resolve(answers.shift() ?? '');
        },
        nonce,
      );
    assert.equal(
      await play(`r=${full},s=W22ZaJ0SNY7soEsUEjb6gQ==,i=4096`, 'v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4='),
      undefined,
    );
    assert.deepEqual(sent, [`n,,n=user,r=${nonce}`, `c=biws,r=${full},p=dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=`]);
    assert.match((await play(`r=${full},s=AA==,i=1`)) ?? '', /iterations/);
    assert.match((await play('r=other,s=AA==,i=4096')) ?? '', /does not answer ours/);
  });

  it('sends credentials without TLS only where the settings say SASL_PLAINTEXT', async () => {
    await front.start({ brokers: 1, sasl: { password: 'hunter2' } });
    const login = { 'sasl.mechanisms': 'PLAIN', 'sasl.username': 'me', 'sasl.password': 'hunter2' };
    await refusal(login, 'config', /no security\.protocol/);
    await refusal({ ...login, 'security.protocol': 'PLAINTEXT' }, 'address', /wants a SASL login/);
    assert.ok(!front.requests.some(({ name }) => name.startsWith('Sasl')));
    assert.deepEqual(await read({ ...login, 'security.protocol': 'SASL_PLAINTEXT' }), []);
  });

  it('says what is wrong with the settings before it connects', async () => {
    await front.start({ brokers: 1 });
    const cases: [Settings, RegExp][] = [
      [{ 'security.protocol': 'TLS' }, /must be one of/],
      [{ 'security.protocol': 'SASL_SSL' }, /GSSAPI/],
      [{ 'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'PLAIN' }, /needs username and password/],
      [{ ...TLS, 'ssl.truststore.password': 'hunter2' }, /ssl\.truststore\.password is wrong/],
      [
        { ...TLS, ...store('truststore', 'trust.jks'), 'ssl.truststore.password': 'hunter2' },
        /ssl\.truststore\.password is wrong/,
      ],
      [{ ...TLS, ...store('keystore', 'client.jks'), 'ssl.key.password': 'hunter2' }, /ssl\.key\.password is wrong/],
      [{ ...TLS, ...store('truststore', 'trust-java8.p12') }, /keytool -importkeystore/],
      [{ ...TLS, ...store('truststore', 'missing.p12') }, /no such file/],
      [{ ...TLS, ...store('keystore', 'trust.p12') }, /no private key/],
    ];
    for (const [settings, pattern] of cases) await refusal(settings, 'config', pattern);
    assert.deepEqual(front.requests, []);
  });

  it('reads a file with a BOM, CRLF and trailing blanks like a clean one', () => {
    const file = propertiesFile({});
    writeFileSync(
      file,
      '\ufeffbootstrap.servers = a:1 \r\n\r\n# note\r\nsecurity.protocol=sasl_plaintext \r\nsasl.mechanism=plain\r\n' +
        "sasl.jaas.config=x.PlainLoginModule required \\\r\n  username='me' \\\r\n  password=bare;\r\n",
    );
    const { bootstrap, security } = targetOf({ file });
    assert.deepEqual(
      [bootstrap, security],
      [[{ host: 'a', port: 1 }], { sasl: { mechanism: 'PLAIN', username: 'me', password: 'bare' } }],
    );
  });
});
