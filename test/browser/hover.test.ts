import assert from 'node:assert/strict';
import { eventually, useVSCode } from '../support/vscode';

describe("a user's own config", () => {
  const code = useVSCode({
    files: {
      'Consumer.kt':
        'import org.apache.kafka.clients.consumer.*\n\nval config = mapOf(\n"session.timeout.ms" to 20_000,\n"heartbeat.interval.ms" to 5_000,\n)\n',
    },
  });

  // VS Code has no language for Kotlin, so this is the hardest file for the extension to notice.
  it('is explained under the pointer, with a picture and a link to its lab, with nothing opened first', async () => {
    const { page } = code();
    await code().openFile('Consumer.kt');
    const hover = page.locator('.monaco-hover', { hasText: 'Enforced by' });
    const labTab = page.getByRole('tab', { name: /consumer.fails/i });
    await eventually(async () => {
      // On a busy machine a click can take effect and still time out.
      if (await labTab.isVisible()) return;
      // The editor does not ask again about a place where it found nothing, as it did before the extension was active.
      await page.locator('.view-line', { hasText: 'val config' }).hover({ position: { x: 10, y: 8 }, timeout: 3000 });
      await page.keyboard.press('Escape');
      await page
        .locator('.view-line', { hasText: 'session.timeout.ms' })
        .hover({ position: { x: 30, y: 8 }, timeout: 3000 });
      await hover.waitFor({ timeout: 3000 });
      assert.match(
        await hover.innerText(),
        /= 20 s[^]*a crash is noticed after 15–20 s[^]*45000 \(45 s\)[^]*The group coordinator/,
      );
      const picture = hover.getByRole('img', { name: /heartbeat.interval.ms 5 s/ });
      assert.ok(
        await picture.evaluate((image: { naturalWidth: number }) => image.naturalWidth > 0, undefined, {
          timeout: 3000,
        }),
      );
      await code().screenshot('hover');
      await hover.getByText('Open the lab').click({ timeout: 3000 });
    });
    await labTab.waitFor();
  });
});
