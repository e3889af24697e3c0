// These read the engine, so the editor reaches them through `loadEngine`. None imports vscode or changes the cluster.
import type { Cluster } from '../../../engine/cluster';
import type { Drawing, Focus, PictureName, SubjectOf, Subjects, Views } from '../../../model/inspector';
import { lookupView } from './lookup';
import { pageCacheView } from './page-cache';
import { segmentsView } from './segments';
import { zeroCopyView } from './zero-copy';

/** Gives plain data of bounded size, or a sentence that says why there is nothing to draw. */
type Painter<Name extends PictureName> = (
  cluster: Cluster,
  subject: SubjectOf<Name>,
  focus: Focus,
) => Views[Name] | string;

const PAINTERS: { [Name in PictureName]: Painter<Name> } = {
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
): Drawing | string {
  const view = PAINTERS[picture](cluster, subject as never, focus);
  return typeof view === 'string' ? view : ({ subject, view } as Drawing);
}
