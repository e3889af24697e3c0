import { brokerRows } from './brokers';
import { groupRows } from './groups';
import { quorumRows } from './quorum';
import type { RowSource } from './row';
import { topicRows } from './topics';
import { znodeRows } from './znodes';

/** By the view's id, without `kafkaLab.`. */
export const ROW_SOURCES = {
  brokers: brokerRows,
  groups: groupRows,
  quorum: quorumRows,
  topics: topicRows,
  znodes: znodeRows,
} satisfies Record<string, RowSource>;
