import type { RunningTimer } from '../../model/activity';
import type { ClusterState } from '../../model/state';
import type { Nodes } from '../nodes';
import { Recorder } from './recorder';

/** What the record of one cluster's past may take, by its own estimate. Then its oldest part goes. */
export const PAST_LIMIT_BYTES = 128 * 1024 * 1024;
/** The record is dropped in this many parts. */
const PARTS = 8;

/** All that the views show of one moment. */
export interface Moment {
  state: ClusterState;
  timers: RunningTimer[];
}

/** Every millisecond of a cluster from now on, for reading only. It needs no replay, so it covers real clients too. */
export class Past {
  /** The earliest moment that it still has. */
  earliestMs: number;
  private readonly recorder: Recorder;
  /** When each full part ended. */
  private readonly partEnds: number[] = [];

  constructor(
    private readonly nodes: Nodes,
    private readonly limitBytes = PAST_LIMIT_BYTES,
  ) {
    this.earliestMs = nodes.sim.nowMs;
    this.recorder = new Recorder(nodes);
    nodes.sim.scheduler.onLeave = () => this.record();
  }

  /** Roughly the memory that it takes, beyond one copy of the state. */
  get bytes(): number {
    return (this.partEnds.length * this.limitBytes) / PARTS + this.recorder.pen.bytes;
  }

  /** The cluster at the end of that millisecond, with the actions that were taken in it. */
  at(timeMs: number): Moment {
    const { recorder } = this;
    if (!(timeMs >= this.earliestMs && timeMs <= this.nodes.sim.nowMs))
      throw new RangeError(`no record of ${timeMs} ms`);
    if (timeMs === this.nodes.sim.nowMs) recorder.write();
    return { state: recorder.stateAt(timeMs), timers: recorder.timers.at(timeMs) };
  }

  private record(): void {
    const { recorder, partEnds } = this;
    const { pen } = recorder;
    recorder.write();
    // One millisecond may fill several parts.
    for (; pen.bytes >= this.limitBytes / PARTS; pen.bytes -= this.limitBytes / PARTS) partEnds.push(pen.nowMs);
    if (partEnds.length < PARTS) return;
    this.earliestMs = partEnds.splice(0, partEnds.length - PARTS + 1).at(-1) as number;
    recorder.dropBefore(this.earliestMs);
  }
}
