import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODES, RELEASES } from '../../scripts/conformance/modes';
import { differences } from '../../scripts/conformance/stories/compare';
import { readFixture } from '../../scripts/conformance/stories/fixtures';
import { playInLab } from '../../scripts/conformance/stories/lab-player';
import { modeOf, readStories, type Story } from '../../scripts/conformance/stories/story';
import { projectRoot } from '../../scripts/lib/cache';

const SEEDS = [1, 2, 3, 4, 5];
const stories = readStories();

for (const mode of MODES) {
  describe(`Stories that Kafka ${RELEASES[mode]} and its Java client played`, () => {
    for (const story of stories.filter((each) => modeOf(each) === mode)) {
      it(`${story.name}: ${story.claim}`, () => {
        const kafka = readFixture(story);
        for (const seed of SEEDS)
          assert.deepEqual(differences(story, kafka, playInLab(story, seed)), [], `seed ${seed}`);
      });
    }
  });
}

describe('docs/fidelity.md', () => {
  it('counts and names every story', () => {
    const page = readFileSync(join(projectRoot, 'docs', 'fidelity.md'), 'utf8');
    for (const text of [`All ${stories.length} stories`, ...stories.map(({ name }) => `\`${name}\``)]) {
      assert.ok(page.includes(text), `the page should say: ${text}`);
    }
  });
});

describe('The comparison of a story', () => {
  function edited(name: string, from: string, to: string): { story: Story; variant: Story } {
    const story = stories.find((each) => each.name === name) as Story;
    return { story, variant: JSON.parse(JSON.stringify(story).replaceAll(from, to)) as Story };
  }

  // The lab plays the edited story against Kafka's recording of the original, as if it had that rule wrong.
  const FAULTS: [what: string, story: string, from: string, to: string, expected: RegExp][] = [
    ['another assignment', 'sticky', 'StickyAssignor', 'RoundRobinAssignor', /^c1 callbacks, entry 3/m],
    [
      'a member that leaves where it should stay',
      'static-member',
      'group.instance.id":"c2"',
      'max.poll.records":500',
      /"c2 replaced" at .* "c2 left"/,
    ],
    [
      'a late timeout',
      'consumer-crash',
      'timeout.ms":10000',
      'timeout.ms":14000',
      /"c2 expired" at .* "c2 expired" at/,
    ],
    ['another leader', 'leader-crash', '[2,3,1]', '[2,1,3]', /^\/brokers\/topics\/orders\/partitions\/0\/state/m],
    [
      'a record stored once, not twice',
      'idempotent-failover',
      'ence":false',
      'ence":true',
      /"b2" at .* the lab nothing/,
    ],
    [
      'a missing commit',
      'auto-commit',
      'interval.ms":10000',
      'interval.ms":60000',
      /committed commit-0, entry 1: Kafka has "3"/,
    ],
    [
      'a late fencing',
      'kraft-quick-restart',
      'timeout.ms":24000',
      'timeout.ms":33000',
      /^metadata of broker 2, entry 2/m,
    ],
    [
      'a replica that is not eligible',
      'kraft-eligible-leader',
      'replicas":2',
      'replicas":1',
      /eligibleLeaderReplicas \[3\]/,
    ],
    [
      'a static member that leaves for good',
      'protocol-static-member',
      'group.instance.id":"c2"',
      'max.poll.records":500',
      /"epoch -2 STABLE/,
    ],
    ['a late failover', 'controller-crash', 'timeout.ms":9000', 'timeout.ms":24000', /^\/controller, entry 2/m],
    [
      'records that Kafka never delivered',
      'offset-reset',
      '1000}',
      '1000,"auto.offset.reset":"earliest"}',
      /the lab "a1"/,
    ],
  ];
  for (const [what, name, from, to, expected] of FAULTS) {
    it(`catches ${what}`, () => {
      const { story, variant } = edited(name, from, to);
      assert.match(differences(story, readFixture(story), playInLab(variant, 1)).join('\n'), expected);
    });
  }

  it('refuses a recording of other steps', () => {
    assert.throws(() => readFixture(edited('range', '"7s"', '"8s"').variant), /npm run conformance/);
  });
});
