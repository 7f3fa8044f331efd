// A value that the update changes, and why: what travels along references.
import type { Certainty, Link } from './model.ts';

export interface Shift {
  readonly certainty: Certainty;
  /** The nearest resources, outputs and parameters that it came through. */
  readonly hops: readonly Link[];
  readonly skipped: number;
  /** The fields, conditions, mappings, patches and edits at its start. */
  readonly origins: readonly Link[];
}

/** Bounds each chain, so that a long run of references costs no more per resource than a short one. */
const MAX_HOPS = 6;
const MAX_ORIGINS = 200;

const STRENGTH: Record<Certainty, number> = { certain: 2, possible: 1, unlikely: 0 };

export const isSurer = (a: Certainty, b: Certainty): boolean => STRENGTH[a] > STRENGTH[b];

export const startedBy = (...origins: Link[]): Shift => ({ certainty: 'certain', hops: [], skipped: 0, origins });

export const atMost = (shift: Shift, certainty: Certainty): Shift =>
  isSurer(shift.certainty, certainty) ? { ...shift, certainty } : shift;

export function through(shift: Shift, link: Link): Shift {
  const hops = [link, ...shift.hops];
  return { ...shift, hops: hops.slice(0, MAX_HOPS), skipped: shift.skipped + Math.max(0, hops.length - MAX_HOPS) };
}

/** The route of the surest shifts, with the origins of all that are as sure. */
export function merged(candidates: readonly (Shift | undefined)[]): Shift | undefined {
  const shifts = candidates.filter((shift) => shift !== undefined);
  if (shifts.length <= 1) return shifts[0];
  const { certainty } = shifts.reduce((best, shift) => (isSurer(shift.certainty, best.certainty) ? shift : best));
  const surest = shifts.filter((shift) => shift.certainty === certainty);
  const route = surest.find((shift) => shift.hops.length > 0) ?? startedBy();
  const origins = new Map<string, Link>();
  for (const link of surest.flatMap((shift) => shift.origins)) {
    if (origins.size < MAX_ORIGINS) origins.set(`${link.kind} ${link.name} ${link.detail}`, link);
  }
  return { ...route, certainty, origins: [...origins.values()] };
}

export function chainOf({ hops, skipped, origins }: Shift): Link[] {
  const gap: Link[] = skipped > 0 ? [{ kind: 'skipped', name: '', detail: `${skipped} more in between` }] : [];
  return [...hops, ...gap, ...origins];
}
