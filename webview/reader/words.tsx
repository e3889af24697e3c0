import { h, type ComponentChild, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RichText } from '../../src/model/rich-text';
import { Button } from '../common/controls';

function CodeBlock({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState(false);
  return (
    <div class="code-block" onFocusOut={() => setCopied(false)}>
      <pre>{text}</pre>
      <Button
        appearance="icon"
        icon={copied ? 'check' : 'copy'}
        label={copied ? 'Copied' : 'Copy'}
        onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
      />
    </div>
  );
}

function nodes(text: RichText): ComponentChild[] {
  return text.map((part) => {
    if (typeof part === 'string') return part;
    if (part.tag === 'pre') return <CodeBlock text={plainText(part.children)} />;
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
