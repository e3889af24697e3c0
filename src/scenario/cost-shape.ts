// The part of the state's shape that `src/model/cost` describes.
const perPartition = { byName: { byNumber: 'number' } } as const;

const cost = {
  durationMs: 'number',
  unread: perPartition,
  unreadMs: 'number',
  totalUnreadMs: 'number',
  moved: 'number',
  reprocessed: 'number',
} as const;

export const REBALANCE_ACCOUNT = {
  event: 'number',
  root: { fields: { step: 'text', node: 'text' } },
  waitedFor: 'text',
  cost: { fields: cost },
} as const;

export const GROUP_ACCOUNT = {
  cost: { fields: { ...cost, rebalances: 'number' } },
  unreadSince: perPartition,
} as const;
