// What the pictures are put together from. Their looks are in page.css.
import type { ComponentChildren, VNode } from 'preact';
import type { Drawing, Focus, PictureName } from '../../src/model/inspector';
import { Icon } from '../common/controls';

export interface PictureProps<Name extends PictureName> extends Drawing<Name> {
  focus: Focus;
  nowMs: number;
}

/** One part of a picture. `of` goes on from its title, and `aside` goes at the far end of that line. */
export function Section(props: {
  title: string;
  of?: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="section" aria-label={props.title}>
      <header>
        <h2>
          {props.title} {props.of}
        </h2>
        {props.aside !== undefined && <div class="aside">{props.aside}</div>}
      </header>
      {props.children}
    </section>
  );
}

export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad' | 'special';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Note({ icon = 'info', children }: { icon?: string; children: ComponentChildren }): VNode {
  return (
    <p class="note">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}
