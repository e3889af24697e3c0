import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { areasOf } from '../../scripts/conformance/answers/cases';
import { differences } from '../../scripts/conformance/answers/differences';
import { Driver } from '../../scripts/conformance/answers/driver';
import { readFixture } from '../../scripts/conformance/answers/fixtures';
import { LabTarget } from '../../scripts/conformance/answers/lab-target';
import { replay } from '../../scripts/conformance/answers/replay';
import { Transcript } from '../../scripts/conformance/answers/transcript';
import { MODES, RELEASES } from '../../scripts/conformance/modes';
import { projectRoot } from '../../scripts/lib/cache';
import { Api, type HeartbeatResponse, type LeaveGroupResponse } from '../../src/protocol';

for (const mode of MODES) {
  describe(`The lab answers as Kafka ${RELEASES[mode]} did`, () => {
    const agreedLabels: string[] = [];

    for (const [area, cases] of areasOf(mode)) {
      describe(area, () => {
        const recordings = readFixture(mode, area);
        for (const each of cases) {
          const recorded = recordings.get(each.title);
          if (!each.deliberate?.[mode]) agreedLabels.push(...(recorded ?? []).map(([label]) => label));
          it(each.deliberate?.[mode] ? `differs on purpose: ${each.title}` : each.title, async () => {
            const problems = await replay(mode, each, recorded);
            assert.ok(problems.length === 0, problems.join('\n'));
          });
        }
      });
    }

    it('has a case for the lowest and the highest version of every request that it advertises', async () => {
      const driver = new Driver(new LabTarget({ mode, brokers: 1 }), 'versions');
      const { apiKeys } = await driver.on(1).ask(Api.ApiVersions, {}, 0);
      const wanted = apiKeys.flatMap(({ apiKey, minVersion, maxVersion }) => {
        const api = Object.values(Api).find(({ key }) => key === apiKey);
        // Kafka 4 lists versions of Produce that it does not serve.
        const lowest = Math.max(minVersion, api?.versions[mode]?.min ?? 0);
        return [` ${api?.name} v${lowest}`, ` ${api?.name} v${maxVersion}`];
      });
      assert.ok(wanted.length > 0);
      assert.deepEqual(
        wanted.filter((request) => !agreedLabels.some((label) => label.endsWith(request))),
        [],
      );
    });

    it('has its counts and each deliberate difference in docs/fidelity.md', () => {
      const page = readFileSync(join(projectRoot, 'docs', 'fidelity.md'), 'utf8');
      const cases = areasOf(mode).flatMap(([, all]) => all);
      const reasons = cases.flatMap(({ deliberate }) => deliberate?.[mode]?.reason ?? []);
      const counts = `Of ${cases.length} cases, ${cases.length - reasons.length} agree with Kafka ${RELEASES[mode]} and ${reasons.length} differ`;
      for (const text of [counts, ...reasons]) assert.ok(page.includes(text), `the page should say: ${text}`);
    });
  });
}

describe('The comparison of answers', () => {
  const [FIRST, SECOND, THIRD] = [1, 2, 3].map((digit) => `a-${digit}0000000-0000-0000-0000-000000000000`);
  const leaving = (...memberIds: (string | undefined)[]) => {
    const transcript = new Transcript();
    const members = memberIds.map((memberId = '') => ({ memberId, groupInstanceId: null, errorCode: 0 }));
    transcript.message<LeaveGroupResponse>('left', Api.LeaveGroup.response, { errorCode: 0, members });
    return transcript.entries;
  };

  it('ignores which ids were drawn, but not whether two of them are the same', () => {
    assert.deepEqual(differences(leaving(FIRST, SECOND), leaving(THIRD, FIRST)), []);
    assert.equal(differences(leaving(FIRST, SECOND), leaving(FIRST, FIRST)).length, 1);
  });

  it('sees a field that only one side set, and a response that only one side gave', () => {
    const [plain, throttled] = [new Transcript(), new Transcript()];
    plain.message<HeartbeatResponse>('beat', Api.Heartbeat.response, { errorCode: 0 });
    throttled.message<HeartbeatResponse>('beat', Api.Heartbeat.response, { errorCode: 0, throttleTimeMs: 5 });
    assert.match(differences(plain.entries, throttled.entries).join(), /throttleTimeMs: expected the default, got 5/);
    assert.match(differences(plain.entries, []).join(), /expected beat, got the end/);
  });
});
