import type { Cluster } from '../../engine/cluster';
import { getOrCreate } from '../../model/maps';
import type { Action, NodeRef } from '../../model/steps';
import type { TakenAction } from '../run';

/** One real client may be several consumers and a producer. Each stand-in needs a name of its own. */
export class StandInNames {
  private readonly simulated: Set<string>;
  private readonly given = new Set<string>();
  /** By the name of the real client. */
  private readonly standIns = new Map<string, { name: string; startMs: number }[]>();

  constructor({ sim }: Cluster) {
    const hosts = [...sim.network.hosts.values()];
    this.simulated = new Set(hosts.flatMap(({ name, kind }) => (kind === 'realClient' ? [] : name)));
  }

  /** The name that the next stand-in for that real client gets. */
  freeFor(real: string): string {
    let name = real;
    for (let number = 2; this.given.has(name) || this.simulated.has(name); number++) name = `${real}-${number}`;
    return name;
  }

  give(real: string, name: string, startMs: number): void {
    this.given.add(name);
    getOrCreate(this.standIns, real, () => []).push({ name, startMs });
  }

  /** A fault on the links of a real client goes to those of its stand-ins that have started. */
  redirect(taken: TakenAction): TakenAction[] {
    const { action, atMs } = taken;
    const nodesFor = (ref: NodeRef): NodeRef[] => {
      if (typeof ref !== 'string' || ref === 'all' || ref === 'controller' || this.simulated.has(ref)) return [ref];
      return (this.standIns.get(ref) ?? []).flatMap(({ name, startMs }) => (startMs <= atMs ? name : []));
    };
    if ('heal' in action) return nodesFor(action.heal).map((heal) => ({ ...taken, action: { heal } }));
    if (!('cut' in action || 'slow' in action)) return [taken];
    const [kind, args] = 'cut' in action ? ['cut', action.cut] : ['slow', action.slow];
    const from = args.from?.flatMap(nodesFor);
    const nodes = from?.length === 0 ? [] : nodesFor(args.node);
    return nodes.map((node) => ({ ...taken, action: { [kind]: { ...args, node, ...(from && { from }) } } as Action }));
  }
}
