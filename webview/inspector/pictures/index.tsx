import type { FunctionComponent, VNode } from 'preact';
import type { PictureName } from '../../../src/model/inspector';
import type { PictureProps } from '../parts';
import { Segments } from './segments';

const COMPONENTS: { [Name in PictureName]: FunctionComponent<PictureProps<Name>> } = {
  segments: Segments,
};

export function Picture({ name, ...props }: PictureProps<PictureName> & { name: PictureName }): VNode {
  const Component = COMPONENTS[name] as FunctionComponent<PictureProps<PictureName>>;
  return <Component {...props} />;
}
