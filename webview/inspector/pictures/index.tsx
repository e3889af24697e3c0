import type { FunctionComponent, VNode } from 'preact';
import type { PictureName } from '../../../src/model/inspector';
import type { PictureProps } from '../parts';
import { Ledger } from './ledger';
import { Lookup } from './lookup';
import { PageCache } from './page-cache';
import { Producer } from './producer';
import { Replicas } from './replicas';
import { Segments } from './segments';
import { Transaction } from './transaction';
import { ZeroCopy } from './zero-copy';

const COMPONENTS: { [Name in PictureName]: FunctionComponent<PictureProps<Name>> } = {
  replicas: Replicas,
  producer: Producer,
  transaction: Transaction,
  ledger: Ledger,
  segments: Segments,
  lookup: Lookup,
  pageCache: PageCache,
  zeroCopy: ZeroCopy,
};

export function Picture({ name, ...props }: PictureProps<PictureName> & { name: PictureName }): VNode {
  const Component = COMPONENTS[name] as FunctionComponent<PictureProps<PictureName>>;
  return <Component {...props} />;
}
