// Kills a real consumer and a real broker while a real VS Code watches, over SASL and TLS.
import { readFileSync } from 'node:fs';
import { closeVSCode, openVSCode, type Workbench } from '../../test/support/vscode';
import { passed, PATIENCE_MS } from './command-line';
import { PASSWORD, type SecureKafka } from './secure-kafka';
import { propertiesFile, saslOverTls } from './stores';
import { TOOLS } from './tools';

async function watch(code: Workbench, cluster: SecureKafka): Promise<void> {
  const { mode, zookeeperPort } = cluster.kafka;
  code.page.setDefaultTimeout(PATIENCE_MS);
  await code.runCommand('Kafka Lab: Attach to Cluster…');
  await code.pick('Use a client.properties file…');
  await code.pick('client.properties');
  await code.row('Groups', 'billing').filter({ hasText: 'Stable' }).waitFor();
  if (mode === 'zookeeper') {
    await code.runCommand('Kafka Lab: Attach to ZooKeeper…');
    await code.answer('ZooKeeper’s address', `127.0.0.1:${zookeeperPort}`);
    await code.showView('Znodes');
    await code.row('Znodes', '1').click();
    await code.page.locator('.monaco-editor .view-line', { hasText: 'endpoints' }).waitFor();
    passed('the Znodes view opens the data of /brokers/ids/1');
  } else {
    await code.showView('Quorum');
  }
  const panel = await code.webview('Kafka Cluster');
  await panel.getByText('sampled every').waitFor();
  await code.screenshot(`attach ${mode} 1 attached`);

  await cluster.consumer('c2').kill();
  await cluster.tool(TOOLS.producer, '--topic', 'orders', '--max-messages', '300', '--repeating-keys', '50');
  await panel.locator('.timeline .glyph-removed').first().waitFor({ state: 'attached' });
  await panel.locator('.topology [data-node="c1"]', { hasText: 'orders [0–5]' }).waitFor();
  await code.screenshot(`attach ${mode} 2 consumer killed`);
  passed('the timeline shows that the killed consumer is no longer a member');

  await cluster.kafka.broker(2).kill();
  await panel.locator('.topology [data-node="broker-2"]', { hasText: 'not in the metadata' }).waitFor();
  await panel.locator('.lanes').evaluate((lanes: { scrollTop: number }) => (lanes.scrollTop = 10_000));
  for (const mark of ['.glyph-leader', '.glyph-isr', '.bar.gap'])
    await panel.locator(`.timeline ${mark}`).first().waitFor({ state: 'attached' });
  await panel.locator('.timeline .bar', { hasText: 'not in the metadata' }).waitFor();
  await code.screenshot(`attach ${mode} 3 broker killed`);
  passed('the timeline shows the killed broker, the new leaders and the smaller ISRs');
}

export async function checkEditor(cluster: SecureKafka): Promise<void> {
  const settings = { 'bootstrap.servers': cluster.saslAddress, ...saslOverTls('SCRAM-SHA-512', 'admin', PASSWORD) };
  const files = { 'client.properties': readFileSync(propertiesFile(settings)) };
  const code = await openVSCode({ files, viewport: { width: 1366, height: 1000 } });
  try {
    await watch(code, cluster);
  } catch (error) {
    await code.screenshot(`attach ${cluster.kafka.mode} failed`);
    throw error;
  } finally {
    await code.close();
    await closeVSCode();
  }
}
