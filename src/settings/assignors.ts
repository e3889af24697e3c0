export const ASSIGNORS = ['range', 'roundrobin', 'sticky', 'cooperative-sticky'] as const;

/** The name that an assignor gives itself in JoinGroup. */
export type AssignorName = (typeof ASSIGNORS)[number];

const CLASSES: Record<AssignorName, string> = {
  range: 'RangeAssignor',
  roundrobin: 'RoundRobinAssignor',
  sticky: 'StickyAssignor',
  'cooperative-sticky': 'CooperativeStickyAssignor',
};

/** The assignor that an item of `partition.assignment.strategy` means: its Java class, or its own name. */
export function assignorOf(item: string): AssignorName | undefined {
  return ASSIGNORS.find((name) => item === name || item === `org.apache.kafka.clients.consumer.${CLASSES[name]}`);
}
