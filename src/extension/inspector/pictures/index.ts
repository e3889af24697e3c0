// These read the engine, so the editor reaches them through `loadEngine`. None imports vscode or changes the cluster.
import type { Cluster } from '../../../engine/cluster';
import type { Drawing, Focus, PictureName, SubjectOf, Subjects, Views } from '../../../model/inspector';
import type { ClusterState } from '../../../model/state';
import { ledgerView } from './ledger';
import { lookupView } from './lookup';
import { pageCacheView } from './page-cache';
import { producerView } from './producer';
import { replicasView } from './replicas';
import { segmentsView } from './segments';
import { transactionView } from './transaction';
import { zeroCopyView } from './zero-copy';

/** Gives plain data of bounded size, or a sentence that says why there is nothing to draw. */
type Painter<Name extends PictureName> = (
  cluster: Cluster,
  subject: SubjectOf<Name>,
  focus: Focus,
  state: ClusterState,
) => Views[Name] | string;

const PAINTERS: { [Name in PictureName]: Painter<Name> } = {
  replicas: replicasView,
  producer: producerView,
  transaction: transactionView,
  ledger: ledgerView,
  segments: segmentsView,
  lookup: lookupView,
  pageCache: pageCacheView,
  zeroCopy: zeroCopyView,
};

/** The subject must be of the kind that the picture is about. */
export function paint(
  picture: PictureName,
  cluster: Cluster,
  subject: Subjects[keyof Subjects],
  focus: Focus,
  state = cluster.state(),
): Drawing | string {
  const view = (PAINTERS[picture] as Painter<PictureName>)(cluster, subject, focus, state);
  return typeof view === 'string' ? view : { subject, view };
}
