import { error, type Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { child, type Node, type Span } from '../document/tree/tree.ts';
import type { Trace } from './trace.ts';

const MAX_REPORTED = 10;

/** A reference that SAM made is written nowhere, but the resource that it was made for is. */
const writtenAt = (resource: Node | undefined): Span | undefined =>
  resource?.source ?? resource?.steps?.findLast(({ kind, span }) => kind === 'transform' && span)?.span;

/** Finds resources that wait for each other. It keeps its own stack, because chains can be thousands long. */
function findCycles(traces: ReadonlyMap<string, Trace>, resources: Node | undefined): Finding[] {
  const findings = new Map<string, Finding>();
  const states = new Map<string, 'open' | 'done'>();
  const path: { readonly id: string; next: number }[] = [];
  const enter = (id: string): void => {
    states.set(id, 'open');
    path.push({ id, next: 0 });
  };
  for (const start of traces.keys()) {
    if (!states.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const need = traces.get(top.id)?.needs[top.next++];
      if (!need) {
        states.set(top.id, 'done');
        path.pop();
      } else if (!states.has(need.id)) enter(need.id);
      else if (states.get(need.id) === 'open' && findings.size < MAX_REPORTED) {
        const ids = path.map(({ id }) => id);
        const message = `These resources wait for each other: ${excerpt([...ids.slice(ids.indexOf(need.id)), need.id].join(' → '), 300)}.`;
        findings.set(message, error('cycle', message, need.span ?? writtenAt(child(resources, top.id))));
      }
    }
  }
  return [...findings.values()];
}

const needsNoMore = (now: Trace | undefined, before: Trace | undefined): boolean =>
  now === before || (now?.needs.every(({ id }, at) => id === before?.needs[at]?.id) ?? false);

/** Where there was no cycle, and no resource waits for one that it did not wait for, there is none now. */
export class CycleFinder {
  private clear: { readonly ids: readonly string[]; readonly traces: readonly Trace[] } | undefined;

  /** There is a trace for each entry. */
  find(entries: readonly { readonly id: string }[], traces: readonly Trace[], section: Node | undefined): Finding[] {
    const { clear } = this;
    const ids = entries.map(({ id }) => id);
    const isClear = clear && ids.every((id, at) => id === clear.ids[at] && needsNoMore(traces[at], clear.traces[at]));
    const findings = isClear ? [] : findCycles(new Map(traces.map((trace, at) => [ids[at] ?? '', trace])), section);
    this.clear = findings.length === 0 ? { ids, traces } : undefined;
    return findings;
  }
}
