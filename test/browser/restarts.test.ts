import type { Locator } from 'playwright-core';
import { useVSCode } from '../support/vscode';

const SHOP = `steps:
  - createTopic: { name: orders, partitions: 4, replicas: 3 }
  - startConsumer: { name: app, group: g1, topics: [orders], client: spring-kafka, concurrency: 2 }
  - wait: 10s
`;

const shows = (row: Locator, text: RegExp): Promise<void> => row.filter({ hasText: text }).waitFor();

describe('the forms for clients', () => {
  const code = useVSCode({ files: { 'shop.kafka-lab.yaml': SHOP }, viewport: { width: 1366, height: 960 } });

  it('start a consumer of another library on a pattern, and roll its group onto a third', async () => {
    await code().openFile('shop.kafka-lab.yaml');
    await code().page.locator('.monaco-editor', { hasText: 'createTopic' }).first().waitFor();
    await code().runCommand('Kafka Lab: Run Scenario');
    await code().clickAction(code().notification('passed: 3 steps'), /^Clear Notification/);
    await code().clickAction(code().row('Groups', 'g1'), 'Start Consumer…');
    await code().pick('Client');
    await code().page.getByText('Also confluent-kafka').waitFor();
    await code().screenshot('client-choices');
    await code().pick('librdkafka');
    await code().pick('Pattern');
    await code().answer('a regular expression', 'ord.*');
    await code().page.getByText('ord.*').waitFor();
    await code().screenshot('consumer-form');
    await code().pick('Start Consumer');
    await shows(code().row('Groups', 'c1'), /librdkafka/);

    await code().contextMenu(code().row('Groups', 'g1'), 'Rolling Restart…');
    await code().pick('Pause');
    await code().answer('until the stop of the next', '1s');
    await code().pick('Client');
    await code().pick('kafka-python');
    await code().page.getByText('Time down').waitFor();
    await code().screenshot('rolling-restart-form');
    await code().pick('Restart g1 One by One');
    await code().runCommand('Kafka Lab: Play');
    await shows(code().row('Groups', 'c1'), /kafka-python/);
    await code().screenshot('rolled');
  });
});
