import { AttachError } from './errors';

export interface Address {
  host: string;
  port: number;
}

export const formatAddress = ({ host, port }: Address): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Reads `host:port,host:port`. As for Java's client, each may begin with a listener's name, as in `SSL://`. */
export function parseAddresses(text: string, what = 'bootstrap address'): Address[] {
  // It is not quoted back, as what stands before the @ may be a password.
  if (text.includes('@')) throw new AttachError('config', `A ${what} is HOST:PORT, without a user or a password.`);
  const items = text.split(/[\s,]+/).filter(Boolean);
  if (items.length === 0) throw new AttachError('config', `Give a ${what}, as HOST:PORT.`);
  return items.map((item) => {
    const [, bracketed, plain, digits] = /^(?:\w+:\/\/)?(?:\[([\w:.%]+)\]|([\w.-]+)):(\d{1,5})$/.exec(item) ?? [];
    const [host, port] = [bracketed ?? plain, Number(digits)];
    if (host !== undefined && port >= 1 && port <= 65_535) return { host, port };
    const shown = JSON.stringify(item.slice(0, 100));
    throw new AttachError('config', `${shown} is not a ${what}. Write HOST:PORT, with a port from 1 to 65535.`);
  });
}

/** Reads `host:port,host:port/chroot`, as in `zookeeper.connect`. */
export function parseZooKeeper(text: string): string {
  const [, hosts = '', chroot = ''] = /^([^/]*)(.*?)\/*$/s.exec(text.trim()) ?? [];
  const addresses = parseAddresses(hosts, 'ZooKeeper address');
  if (!/^(\/(?!\.\.?(\/|$))[\w.-]+)*$/.test(chroot))
    throw new AttachError('config', 'What follows a ZooKeeper address must be a path, such as /kafka.');
  return addresses.map(formatAddress).join() + chroot;
}
