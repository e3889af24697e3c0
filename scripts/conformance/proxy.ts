import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** Forwards one loopback port to another. While it is cut, both sides hear nothing, as over a broken network. */
export class Proxy {
  private readonly sockets = new Set<Socket>();
  /** The sockets whose other side has closed. They hear of it only once the cut is healed. */
  private readonly orphans: Socket[] = [];
  private isCut = false;
  private readonly server = createServer((near) => {
    const far = connect(this.toPort, '127.0.0.1');
    this.forward(near, far);
    this.forward(far, near);
  });

  constructor(
    readonly port: number,
    private readonly toPort: number,
  ) {}

  async listen(): Promise<void> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.cork();
  }

  heal(): void {
    this.isCut = false;
    for (const socket of this.sockets) socket.uncork();
    this.endOrphans();
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private endOrphans(): void {
    if (!this.isCut) for (const socket of this.orphans.splice(0)) socket.end();
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from.setNoDelay());
    if (this.isCut) from.cork();
    from.on('data', (chunk) => to.write(chunk));
    // Every error is followed by `close`.
    from.on('error', () => undefined);
    from.on('close', () => {
      this.sockets.delete(from);
      this.orphans.push(to);
      this.endOrphans();
    });
  }
}
