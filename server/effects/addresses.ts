import ipaddr from 'ipaddr.js';

/** Outside this block, IPv6 has only reserved ranges and other spellings of IPv4. */
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');

/** Whether an IP address is on the open internet, and not on this machine or its networks. */
export function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** An entry is `host`, for all its ports, or `host:port`. */
export function isListed(entries: readonly string[], host: string, port: number): boolean {
  const spelled = host.includes(':') ? `[${host}]` : host;
  return entries.some((entry) => {
    const listedPort = /:(\d+)$/.exec(entry)?.[1] ?? port;
    return new URL(`http://${entry}`).hostname === spelled && Number(listedPort) === port;
  });
}

export function portOf({ port, protocol }: Pick<URL, 'port' | 'protocol'>): number {
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}
