import type { FunctionComponent, VNode } from 'preact';
import type { PictureName } from '../../../src/model/inspector';
import type { PictureProps } from '../parts';
import { Lookup } from './lookup';
import { PageCache } from './page-cache';
import { Segments } from './segments';
import { ZeroCopy } from './zero-copy';

const COMPONENTS: { [Name in PictureName]: FunctionComponent<PictureProps<Name>> } = {
  segments: Segments,
  lookup: Lookup,
  pageCache: PageCache,
  zeroCopy: ZeroCopy,
};

export function Picture({ name, ...props }: PictureProps<PictureName> & { name: PictureName }): VNode {
  const Component = COMPONENTS[name] as FunctionComponent<PictureProps<PictureName>>;
  return <Component {...props} />;
}
