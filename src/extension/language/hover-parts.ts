// The Markdown of a hover over a setting.
import { listed } from '../../model/wording';
import type { Explanation } from '../../settings/explanation';
import { commandLink, HOVER_COMMANDS } from './hover-links';
import { type Shade, timersPicture } from './hover-picture';

/** A user's text, which no character in it can turn into a link or an image. */
export const asCode = (text: string): string =>
  `\`${(text.length > 60 ? `${text.slice(0, 59)}…` : text).replace(/[`\s\p{C}]+/gu, ' ')}\``;

export interface HoverOptions {
  shade: Shade;
  /** False for a name in prose, where the explanation is of the default. */
  isSet?: boolean;
  /** Markdown in place of the explanation's value, where that has none. */
  value?: string;
  /** Markdown: where in the file it is, such as a profile. */
  place?: string;
  /** Markdown: what to know before believing the rest. */
  caveat?: string;
  /** The arguments of Try this config. */
  trial?: readonly unknown[];
}

function body(explanation: Explanation, { shade, isSet = true, caveat }: HoverOptions): string {
  const { summary, meaning, picture, differs } = explanation;
  const facts = {
    Default: explanation.default,
    'Enforced by': explanation.enforcedBy,
    'Reset by': explanation.resetBy,
    'On expiry': explanation.onExpiry,
    Takes: explanation.takes,
  };
  // A hover scrolls after a dozen lines, so what is about this file comes first.
  return [
    caveat && `*${caveat}*`,
    [summary, meaning && `**${isSet ? 'This value' : 'By default'}:** ${meaning}`].filter(Boolean).join('  \n'),
    picture && timersPicture(picture, shade),

    Object.entries(facts)
      .flatMap(([label, text]) => (text === undefined ? [] : `- **${label}:** ${text}`))
      .join('\n'),
    differs,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** `kafkajs ` of `kafkajs consumer`. */
const makerOf = (owner: string): string => owner.slice(0, owner.lastIndexOf(' ') + 1);

/** One part for each reading of the setting `name`. Owners that read it alike share a part. */
export function hoverParts(name: string, explanations: readonly Explanation[], options: HoverOptions): string[] {
  const parts = new Map<string, { value?: string; owners: string[] }>();
  for (const explanation of explanations) {
    const text = body(explanation, options);
    const value = explanation.value === undefined ? options.value : `**${explanation.value}**`;
    parts.set(text, { value, owners: [...(parts.get(text)?.owners ?? []), explanation.owner] });
  }
  const { trial, place } = options;
  const lab = explanations.find((each) => each.lab)?.lab;
  const links = [
    trial && commandLink('Try this config', HOVER_COMMANDS.tryConfig, trial),
    lab && commandLink('Open the lab', HOVER_COMMANDS.openLab, [lab]),
  ];
  return [...parts].map(([text, { value, owners }], part) => {
    const title = [
      `**${name}**${value === undefined ? '' : ` = ${value}`}`,
      listed(
        owners.map((owner, index) =>
          index > 0 && makerOf(owner) === makerOf(owners[0] ?? '') ? owner.slice(makerOf(owner).length) : owner,
        ),
      ),
      place,
      ...(part === 0 ? links : []),
    ];
    return `${title.filter(Boolean).join(' · ')}\n\n${text}`;
  });
}
