import { useVSCode } from '../support/vscode';

const SCENARIO = `
mode: kraft
steps:
  - createTopic: { name: orders, partitions: 4, replicas: 3 }
  - startProducer: { name: p1, topic: orders, every: 200ms, keys: 20 }
  - startConsumer: { name: c1, group: g1, topics: [orders], config: { group.protocol: consumer } }
  - wait: 7s
  - stall: { consumer: c1, for: 2m }
  - startConsumer: { name: c2, group: g1, topics: [orders], config: { group.protocol: consumer } }
  - wait: 12s
`;

describe('a group with the consumer protocol', () => {
  const code = useVSCode({ files: { 'epochs.kafka-lab.yaml': SCENARIO } });
  const says = (label: string, text: string): Promise<void> =>
    code().row('Groups', label).filter({ hasText: text }).waitFor();

  it('shows its epochs, and what each member has yet to do', async () => {
    await code().openFile('epochs.kafka-lab.yaml');
    await code().page.locator('.monaco-editor', { hasText: 'createTopic' }).first().waitFor();
    await code().runCommand('Kafka Lab: Run Scenario');
    await code().notification('passed').waitFor();
    await code().runCommand('Notifications: Clear All Notifications');
    await code().showView('Groups');
    await says('g1', 'Reconciling · epoch 3');
    await says('c1', 'epoch 2 · must give up orders [2, 3]');
    await says('c2', 'epoch 3 · waits for orders [2, 3]');

    await code().clickAction(code().row('Groups', 'g1'), 'Why?');
    const panel = await code().webview('Kafka Cluster');
    await panel
      .getByRole('complementary', { name: 'Why?' })
      .getByText(/waits for c1 to give up/)
      .first()
      .waitFor();
    await code().screenshot('consumer protocol');
  });
});
