import assert from 'node:assert/strict';
import { eventually, useVSCode } from '../support/vscode';

describe('a properties file', () => {
  const code = useVSCode({
    files: { 'consumer.properties': 'group.id=billing\nsession.timeout.ms=20000\nheartbeat.interval.ms=5000\n' },
  });

  it('explains session.timeout.ms under the pointer, with nothing of Kafka Lab opened first', async () => {
    const { page } = code();
    await code().openFile('consumer.properties');
    const hover = page.locator('.monaco-hover', { hasText: 'Enforced by' });
    await eventually(async () => {
      await page.mouse.move(0, 0);
      await page
        .locator('.view-line', { hasText: 'session.timeout.ms' })
        .hover({ position: { x: 30, y: 8 }, timeout: 3000 });
      await hover.waitFor({ timeout: 3000 });
    });
    assert.match(
      await hover.innerText(),
      /= 20 s[^]*a crash is noticed after 15 s to 20 s[^]*The group coordinator[^]*45000 \(45 s\)/,
    );
    await code().screenshot('hover');
  });
});
