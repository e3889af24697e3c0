import { h, type ComponentChild, type VNode } from 'preact';
import type { RichText } from '../../src/model/rich-text';

function nodes(text: RichText): ComponentChild[] {
  return text.map((part) => {
    if (typeof part === 'string') return part;
    return h(part.tag as string, { href: part.href, start: part.start }, ...nodes(part.children));
  });
}

/** A lab's words. */
export function Words({ text, class: extra = '' }: { text: RichText; class?: string }): VNode | null {
  return text.length === 0 ? null : <div class={`words ${extra}`}>{nodes(text)}</div>;
}

export function plainText(text: RichText): string {
  return text.map((part) => (typeof part === 'string' ? part : plainText(part.children))).join('');
}
