import type { VNode } from 'preact';
import { segmentFileName } from '../../../src/model/storage';
import { Section, type PictureProps } from '../parts';

export function Segments({ view }: PictureProps<'segments'>): VNode {
  return (
    <Section title="Segment list">
      {view.segments.map(({ baseOffset, sizeBytes }) => (
        <p key={baseOffset} class="mono">
          {segmentFileName(baseOffset)} {sizeBytes} B
        </p>
      ))}
    </Section>
  );
}
