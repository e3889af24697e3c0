const position = { epoch: 'number', leader: 'number', logEndOffset: 'number', highWatermark: 'number' } as const;

const record = {
  fields: {
    offset: 'number',
    epoch: 'number',
    timeMs: 'number',
    type: 'text',
    fields: 'json',
    topic: 'text',
    event: 'number',
  },
} as const;

/** The shape of `state.quorum`. */
export const QUORUM_SHAPE = {
  fields: {
    ...position,
    logStartOffset: 'number',
    voters: { byNumber: { fields: { ...position, role: 'text', active: 'boolean', votedFor: 'number' } } },
    observers: { byNumber: { fields: position } },
    log: { list: record },
  },
} as const;
