// Address and port ranges.
import ipaddr from 'ipaddr.js';

type Block = ReturnType<typeof ipaddr.parseCIDR>;

export function blockOf(text: string): Block | undefined {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  if (!ipaddr.IPv4.isValidFourPartDecimal(text) && !ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.parse(text);
  return [address, address.kind() === 'ipv4' ? 32 : 128];
}

export function blockCovers(wide: string, narrow: string): boolean {
  const [outer, inner] = [blockOf(wide), blockOf(narrow)];
  if (!outer || !inner) return wide === narrow;
  return outer[0].kind() === inner[0].kind() && outer[1] <= inner[1] && inner[0].match(outer);
}

/** Wider than any one network, so that two halves of the internet count as well. */
export function isAnywhere(text: string): boolean {
  const block = blockOf(text);
  return block ? block[1] < (block[0].kind() === 'ipv4' ? 8 : 4) : text.endsWith('}/0');
}

export interface Ports {
  readonly protocol: string;
  readonly from: number;
  readonly to: number;
}

export function portsOf(traffic: string): Ports | undefined {
  const [, protocol, from, to = from] = /^(tcp|udp)\/(\d+)(?:-(\d+))?$/.exec(traffic) ?? [];
  return protocol ? { protocol, from: Number(from), to: Number(to) } : undefined;
}

/** Cuts a range of ports wherever one of the others starts or ends, so that each piece is inside or outside each. */
export function portPieces(traffic: string, others: readonly string[]): string[] {
  const ports = portsOf(traffic);
  if (!ports) return [traffic];
  const cuts = others.flatMap((other) => portsOf(other) ?? []).flatMap(({ from, to }) => [from, to + 1]);
  const starts = [...new Set([ports.from, ...cuts.filter((cut) => cut > ports.from && cut <= ports.to)])].sort(
    (a, b) => a - b,
  );
  return starts.map((start, at) => `${ports.protocol}/${start}-${(starts[at + 1] ?? ports.to + 1) - 1}`);
}

export function trafficCovers(wide: string, narrow: string): boolean {
  const [outer, inner] = [portsOf(wide), portsOf(narrow)];
  if (outer && inner) return outer.protocol === inner.protocol && outer.from <= inner.from && inner.to <= outer.to;
  return wide === narrow || wide === 'all' || narrow.startsWith(`${wide}/`);
}
