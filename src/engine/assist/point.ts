// From a node of a result to the node of the patched template that makes it, and nothing else.
import { argumentOf, callOf, FN } from '../document/tree/functions.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, itemsOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { isNoValue } from '../resolve/context.ts';
import type { ConditionOutcome } from '../resolve/model.ts';

export interface Pointed {
  /** In the patched template. With an obstacle, the nearest node above the one that was meant. */
  readonly path: Path;
  /**
   * Why no operation can reach just that node. `generated`: a loop, SAM or an include makes it. `computed`: it is a
   * part of what a function gives. `inherited`: it is a merge key, which holds no value of its own.
   */
  readonly obstacle?: 'generated' | 'computed' | 'inherited';
}

/** A call is one value, apart from the branches of an `If`. */
export function inPatched(patched: Node, shownPath: Path): Pointed {
  let node = patched;
  for (const [depth, step] of shownPath.entries()) {
    const isBranch = argumentOf(node, FN.If) !== undefined && Number(shownPath[depth + 1]) > 0;
    if (callOf(node) && !isBranch) return { path: shownPath.slice(0, depth) };
    const next = child(node, step);
    if (!next) return { path: shownPath.slice(0, depth), obstacle: 'inherited' };
    node = next;
  }
  return { path: shownPath };
}

interface Written {
  readonly node: Node;
  readonly path: Path;
}

/** Where in `written` the user wrote a value that a transform has put somewhere else. */
function bySource({ node, path }: Written, source: Node['source']): Path | undefined {
  if (node.source === source) return path;
  for (const [step, inner] of callOf(node) ? [] : childrenOf(node)) {
    const found = bySource({ node: inner, path: [...path, step] }, source);
    if (found) return found;
  }
  return undefined;
}

function usesOf(node: Node, source: Node['source']): number {
  if (node.source === source) return 1;
  return [...childrenOf(node)].reduce((sum, [, inner]) => sum + usesOf(inner, source), 0);
}

/** Walks the resolved and the patched tree side by side. In the first, branches and items have gone. */
export function inResolved(
  patched: Node,
  resolved: Node,
  shownPath: Path,
  outcomes: readonly ConditionOutcome[],
): Pointed {
  const conditions = new Map(outcomes.map(({ name, value }) => [name, value]));
  function taken(written: Written): Written {
    const choice = argumentOf(written.node, FN.If);
    const value = conditions.get(textOf(child(choice, 0)) ?? '');
    const node = value === undefined ? undefined : child(choice, value ? 1 : 2);
    return node ? taken({ node, path: [...written.path, FN.If, value ? 1 : 2] }) : written;
  }

  function next({ node, path }: Written, shown: Node, step: string | number): Written | undefined {
    if (typeof step === 'string' || path.at(-1) === FN.If) {
      const inner = child(node, step);
      return inner && { node: inner, path: [...path, step] };
    }
    const kept = itemsOf(node)
      .map((item, index) => ({ node: item, path: [...path, index] }))
      .filter((item) => !isNoValue(taken(item).node));
    return kept.length === itemsOf(shown).length ? kept[step] : undefined;
  }

  /** A value of a resource that SAM rewrote can be changed where it is written, if nothing else is made of it. */
  function throughTransform(entry: Written): Pointed {
    const shown = nodeAt(resolved, shownPath);
    const isValue = shown?.source && (shown.kind === 'scalar' || callOf(shown));
    const path = isValue && usesOf(resolved, shown.source) === 1 ? bySource(entry, shown.source) : undefined;
    return path && path.at(-1) === shownPath.at(-1) ? { path } : { path: entry.path, obstacle: 'generated' };
  }

  let [written, shown]: [Written, Node | undefined] = [{ node: patched, path: [] }, resolved];
  for (const [depth, step] of shownPath.entries()) {
    const { node, path } = written;
    const isBranch = argumentOf(node, FN.If) && argumentOf(shown, FN.If) && Number(shownPath[depth + 1]) > 0;
    if (callOf(node) && !isBranch) {
      if (argumentOf(node, FN.Transform) && !callOf(shown)) return { path, obstacle: 'generated' };
      return callOf(shown) ? { path } : { path, obstacle: 'computed' };
    }
    const isRewritten =
      depth === 2 && path[0] === 'Resources' && textOf(child(node, 'Type')) !== textOf(child(shown, 'Type'));
    if (isRewritten) return throughTransform(written);
    const inner: Written | undefined = shown && next(written, shown, step);
    if (!inner) return { path, obstacle: typeof step === 'string' ? 'generated' : 'computed' };
    [written, shown] = [taken(inner), child(shown, step)];
  }
  return { path: written.path };
}
