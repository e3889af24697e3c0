import type { Json } from '../../model/state';
import type { Operation, Result, Watch } from './protocol';

export interface Znode {
  readonly path: string;
  data: Json;
  version: number;
  readonly czxid: number;
  /** The last change to its data. */
  mzxid: number;
  /** The last change to its children. */
  pzxid: number;
  readonly sessionId: number | null;
  readonly children: Set<string>;
  /** Numbers its sequential children. */
  childrenCreated: number;
}

const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** What ZooKeeper keeps on disk: the znodes, and the sessions that own the ephemeral ones. */
export class ZnodeTree {
  readonly znodes = new Map<string, Znode>();
  readonly sessions = new Map<number, { node: string; timeoutMs: number }>();
  zxid = 0;
  /** While the past is being recorded, it gets the path of each znode that comes, changes or goes. */
  touched: Set<string> | undefined;
  /** Told of each change by the running server. */
  onChange: (changed: Watch) => void = () => undefined;

  constructor() {
    this.insert('/', '', null);
  }

  data(path: string): Json | undefined {
    return this.znodes.get(path)?.data;
  }

  /** What the operation would answer, without doing it. */
  check(operation: Operation): Result['code'] {
    const znode = this.znodes.get(operation.path);
    if (operation.op === 'create') {
      if (znode && operation.mode !== 'sequential') return 'NODE_EXISTS';
      return operation.parents || this.znodes.has(parentOf(operation.path)) ? 'OK' : 'NO_NODE';
    }
    if (!znode) return 'NO_NODE';
    if (operation.op === 'setData' && (operation.version ?? znode.version) !== znode.version) return 'BAD_VERSION';
    return operation.op === 'delete' && !operation.recursive && znode.children.size > 0 ? 'NOT_EMPTY' : 'OK';
  }

  execute(operation: Operation, sessionId: number): Result {
    const code = this.check(operation);
    if (code !== 'OK') return { code };
    const znode =
      operation.op === 'create'
        ? this.create(operation.path, operation.data ?? '', operation.mode, sessionId)
        : (this.znodes.get(operation.path) as Znode);
    if (operation.op === 'create' && operation.thenSet) znode.version++;
    if (operation.op === 'delete') this.delete(znode);
    if (operation.op === 'setData') {
      this.touched?.add(znode.path);
      znode.data = operation.data;
      znode.version++;
      znode.mzxid = ++this.zxid;
      this.onChange({ path: znode.path, of: 'data' });
    }
    const stat = { version: znode.version, czxid: znode.czxid, sessionId: znode.sessionId };
    return operation.op === 'getChildren'
      ? { code, stat, children: [...znode.children] }
      : { code, stat, data: znode.data };
  }

  delete(znode: Znode): void {
    for (const child of [...znode.children]) this.delete(this.znodes.get(`${znode.path}/${child}`) as Znode);
    const parent = this.znodes.get(parentOf(znode.path)) as Znode;
    this.znodes.delete(znode.path);
    this.touched?.add(znode.path);
    parent.children.delete(nameOf(znode.path));
    parent.pzxid = ++this.zxid;
    this.onChange({ path: znode.path, of: 'data' });
    this.onChange({ path: znode.path, of: 'children' });
    this.onChange({ path: parent.path, of: 'children' });
  }

  private create(prefix: string, data: Json, mode: 'ephemeral' | 'sequential' | undefined, sessionId: number): Znode {
    const parent = this.znodes.get(parentOf(prefix)) ?? this.create(parentOf(prefix), '', undefined, sessionId);
    const path = mode === 'sequential' ? prefix + String(parent.childrenCreated).padStart(10, '0') : prefix;
    parent.childrenCreated++;
    parent.children.add(nameOf(path));
    parent.pzxid = ++this.zxid;
    const znode = this.insert(path, data, mode === 'ephemeral' ? sessionId : null);
    this.onChange({ path, of: 'data' });
    this.onChange({ path: parent.path, of: 'children' });
    return znode;
  }

  private insert(path: string, data: Json, sessionId: number | null): Znode {
    const { zxid } = this;
    const children = new Set<string>();
    const znode = {
      path,
      data,
      version: 0,
      czxid: zxid,
      mzxid: zxid,
      pzxid: zxid,
      sessionId,
      children,
      childrenCreated: 0,
    };
    this.znodes.set(path, znode);
    this.touched?.add(path);
    return znode;
  }
}
