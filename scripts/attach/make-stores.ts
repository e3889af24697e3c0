// Writes test/unit/attach/test-only with `openssl` and Java's `keytool`. Those keys protect nothing: never trust them.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../lib/temp';
import { STORE_PASSWORD, storeFile } from './stores';

const cwd = tempFolder('stores');
const run = (line: string): void => {
  const [program, ...args] = line.split(' ');
  execFileSync(program!, args, { cwd, stdio: 'pipe' });
};
const newKey = (name: string): string =>
  `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -subj /CN=test-only-${name}`;

for (const ca of ['ca', 'other-ca']) run(`openssl req -x509 -days 36500 ${newKey(ca)} -out ${ca}.pem`);
for (const [name, host] of Object.entries({
  broker: 'IP:127.0.0.1',
  misnamed: 'DNS:other.invalid',
  client: 'DNS:client.invalid',
})) {
  writeFileSync(join(cwd, 'names'), `subjectAltName=${host}`);
  run(`openssl req ${newKey(name)} -out ${name}.csr`);
  run(
    `openssl x509 -req -days 36500 -in ${name}.csr -CA ca.pem -CAkey ca.key -CAcreateserial -extfile names -out ${name}.pem`,
  );
  run(
    `openssl pkcs12 -export -inkey ${name}.key -in ${name}.pem -certfile ca.pem -passout pass:${STORE_PASSWORD} -out ${name}.p12`,
  );
}
run(`openssl pkcs8 -topk8 -in client.key -passout pass:${STORE_PASSWORD} -out client-encrypted.key`);
const trust = `keytool -importcert -noprompt -file ca.pem -storepass ${STORE_PASSWORD}`;
run(`${trust} -keystore trust.p12 -storetype PKCS12`);
run(`${trust} -keystore trust.jks -storetype JKS`);
run(`${trust} -keystore trust-java8.p12 -storetype PKCS12 -J-Dkeystore.pkcs12.legacy`);
run(
  `keytool -importkeystore -srckeystore client.p12 -srcstorepass ${STORE_PASSWORD} -destkeystore client.jks -deststoretype JKS -deststorepass ${STORE_PASSWORD}`,
);

const KEPT = `ca.pem other-ca.pem broker.p12 misnamed.p12 client.pem client-encrypted.key client.p12 client.jks
  trust.p12 trust.jks trust-java8.p12`;
mkdirSync(storeFile(''), { recursive: true });
for (const file of KEPT.split(/\s+/)) copyFileSync(join(cwd, file), storeFile(file));
