import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache';

/** The release of Apache Kafka that `zookeeper` mode follows. */
export const KAFKA_VERSION = '3.9.2';
/** The release that `kraft` mode follows. */
export const KRAFT_VERSION = '4.4.0';

/** Copies `group:artifact:version` jars and their dependencies into the cache, once, and returns their folder. */
export function mavenJars(name: string, coordinates: string[]): string {
  const folder = cacheFolder('maven', name);
  const jars = join(folder, 'lib');
  const stamp = join(folder, 'coordinates.txt');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === coordinates.join('\n')) return jars;

  const dependencies = coordinates.map((coordinate) => {
    const [group, artifact, version] = coordinate.split(':');
    return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;
  });
  writeFileSync(
    join(folder, 'pom.xml'),
    `<project><modelVersion>4.0.0</modelVersion><groupId>lab</groupId><artifactId>jars</artifactId><version>1</version>
<dependencies>${dependencies.join('\n')}</dependencies></project>`,
  );
  rmSync(jars, { recursive: true, force: true });
  execSync('mvn -q -B dependency:copy-dependencies -DoutputDirectory=lib', { cwd: folder, stdio: 'inherit' });
  writeFileSync(stamp, coordinates.join('\n'));
  return jars;
}

/** Apache Kafka's broker, clients and tools, with a logger. Before Kafka 4, ZooKeeper comes with them. */
export function kafkaJars(version: string = KAFKA_VERSION): string {
  return mavenJars(`kafka-${version}`, [
    `org.apache.kafka:kafka_2.13:${version}`,
    `org.apache.kafka:kafka-tools:${version}`,
    version === KAFKA_VERSION ? 'org.slf4j:slf4j-reload4j:1.7.36' : 'org.apache.logging.log4j:log4j-slf4j-impl:2.25.5',
  ]);
}
