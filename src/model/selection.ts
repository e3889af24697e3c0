/** The thing that is selected, in the trees and the panel alike. A group's member is selected as its node. */
export type Selection =
  | { kind: 'node'; node: string }
  | { kind: 'group'; group: string }
  | { kind: 'topic'; topic: string }
  | { kind: 'partition'; topic: string; partition: number };
