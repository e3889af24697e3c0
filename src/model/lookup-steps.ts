// A lookup, told one step at a time.
import type { LookupView } from './inspector-storage';
import { formatTimestamp, type IndexSearch } from './storage';
import { counted } from './wording-parts';

export const STAGES = ['segment', 'timeIndex', 'offsetIndex', 'scan', 'record'] as const;
export type Stage = (typeof STAGES)[number];

export interface LookupStep {
  stage: Stage;
  /** In an index: how many probes have been made. */
  probes: number;
  /** Whether the stage has its answer. */
  settled: boolean;
  text: string;
}

type Last = NonNullable<LookupView['last']>;

const step = (stage: Stage, text: string, probes = 0, settled = true): LookupStep => ({ stage, text, probes, settled });

export function lookupSteps(last: Last, epochMs: number): LookupStep[] {
  const { target, trace } = last;
  const { segment: base, timeEntry, indexEntry, scannedCount, found } = last.lookup;
  const time = (timestamp: number): string => formatTimestamp(timestamp, epochMs);
  if (base === null || !trace) return [step('segment', whyNoSegment(last, time))];

  const steps = [step('segment', whySegment(last, base, time))];
  const { timeSearch, offsetSearch } = trace;
  const { sought } = offsetSearch;
  if (timeSearch) {
    const opening = `Each entry of the time index has the largest timestamp so far, and its offset. Wanted: the last entry that is not after ${time(timeSearch.sought)}.`;
    const ending = timeEntry
      ? `That entry leads to relative offset ${timeEntry.offset - base}. A time index has no positions, so the offset index is next.`
      : 'No entry is early enough, so the search goes on from the start of the segment.';
    steps.push(...searchSteps('timeIndex', timeSearch, time, opening, ending));
  }
  const opening = `The index has offsets relative to the file’s name: ${base + sought} − ${base} = ${sought}. Wanted: the last entry that is not above ${sought}.`;
  const ending = indexEntry
    ? `That entry says: the batch that ends with relative offset ${indexEntry.offset - base} starts at byte ${indexEntry.position} of the .log file.`
    : `${offsetSearch.size === 0 ? 'The index is still empty' : 'No entry is low enough'}, so the scan starts at byte 0 of the .log file.`;
  const goal =
    'offset' in target ? `ends at or after ${target.offset}` : `has a timestamp at or after ${time(target.timestamp)}`;
  const headers = counted(scannedCount, 'header');
  return [
    ...steps,
    ...searchSteps('offsetIndex', offsetSearch, String, opening, ending),
    step(
      'scan',
      `From there the broker reads batch headers, and skips the records, until a batch ${goal}. That takes ${headers}.`,
    ),
    step('record', found ? whatWasFound(last, found, time) : 'This segment has no record at or after it.'),
  ];
}

function searchSteps(
  stage: Stage,
  search: IndexSearch,
  format: (key: number) => string,
  opening: string,
  ending: string,
): LookupStep[] {
  const { sought, entries, probes } = search;
  const probed = probes.map(({ slot, low, high }, index) => {
    const key = entries.find((entry) => entry.slot === slot)?.key ?? 0;
    const [below, above] = stage === 'timeIndex' ? ['before', 'after'] : ['below', 'above'];
    const verdict = key === sought ? 'a match' : `${key < sought ? below : above} ${format(sought)}`;
    const left = high < low ? 'no slot' : low === high ? `slot ${low}` : `slots ${low} to ${high}`;
    const lead =
      index > 0
        ? ''
        : slot === 0
          ? 'Kafka checks the first entry first. '
          : 'Kafka first checks where the index’s last 8 KiB begin. ';
    return step(stage, `${lead}Slot ${slot} has ${format(key)}: ${verdict}. That leaves ${left}.`, index + 1, false);
  });
  return [step(stage, opening, 0, false), ...probed, step(stage, ending, probes.length)];
}

function whyNoSegment({ target, segments }: Last, time: (timestamp: number) => string): string {
  if ('timestamp' in target)
    return `No segment has a record as late as ${time(target.timestamp)}, so there is no offset to give.`;
  const isEarly = segments.before === 0 && target.offset < (segments.items[0] ?? 0);
  return isEarly
    ? `Offset ${target.offset} lies before the first segment. A fetch would get OFFSET_OUT_OF_RANGE.`
    : `No segment has offset ${target.offset}. A fetch at the log end waits for records; one outside the log gets OFFSET_OUT_OF_RANGE.`;
}

function whySegment({ target }: Last, base: number, time: (timestamp: number) => string): string {
  if ('timestamp' in target) return `The first segment with a record at or after ${time(target.timestamp)} is ${base}.`;
  return base <= target.offset
    ? `A segment is named by its base offset. The greatest that is not above ${target.offset} is ${base}.`
    : `Compaction has left nothing at or after ${target.offset} in its own segment, so the search moves on to ${base}.`;
}

function whatWasFound(
  { target }: Last,
  found: { offset: number; timestamp: number },
  time: (timestamp: number) => string,
): string {
  if ('timestamp' in target)
    return `The first record that late is offset ${found.offset}, from ${time(found.timestamp)}. The client gets that offset, and fetches from it.`;
  const which =
    found.offset === target.offset
      ? `Offset ${found.offset} is in that batch.`
      : `Offset ${target.offset} is a gap, and the next record is ${found.offset}.`;
  return `${which} A fetch gets the whole batch, and the client skips any records before the one that it asked for.`;
}
