// Follows a written path through a tree, and says exactly where and why it stops.
import { closeMatch, suggestion } from '../../base/close-match.ts';
import { callOf, FN } from '../../document/tree/functions.ts';
import { printInline } from '../../document/print/print.ts';
import { excerpt, plural } from '../../base/text.ts';
import { entriesOf, itemsOf, type ListNode, type Node, type Path } from '../../document/tree/tree.ts';
import { enter } from './change.ts';
import { selectable, selectedAmong, selectedPart, selectorText, type Selector } from './selector.ts';
import { formatPointer, isIndex, type PathStep } from '../language/path.ts';

export interface Walk {
  /** The deepest node that exists, and its path with calls in long form. */
  readonly node: Node;
  readonly path: Path;
  /** How many of the written steps were taken. */
  readonly taken: number;
  /** Set when a selector matches more than one item. */
  readonly matches?: number;
}

export const isPlainMap = (node: Node | undefined): boolean => node?.kind === 'map' && !callOf(node);

/** `/X/1` for `/X/Fn::If/1`: the step is meant for the call's argument. */
function skipsCallName(node: Node, step: PathStep): string | undefined {
  const call = callOf(node);
  if (!call || (step.kind === 'name' && step.name === call.name)) return undefined;
  const argument = enter(node, call.name);
  const fits =
    argument?.kind === 'list'
      ? step.kind !== 'match' && /^(?:\d+|-)$/.test(step.name)
      : entriesOf(argument).has(step.name);
  return fits ? call.name : undefined;
}

export function walk(root: Node, steps: readonly PathStep[]): Walk {
  let node = root;
  const path: (string | number)[] = [];
  for (const [taken, step] of steps.entries()) {
    const callName = skipsCallName(node, step);
    if (callName) {
      node = enter(node, callName) ?? node;
      path.push(callName);
    }
    if (step.kind === 'match') {
      const found = selectedAmong(node.kind === 'list' ? selectable(node) : [], step);
      if (!found[0] || found.length > 1) return { node, path, taken, ...(found[0] && { matches: found.length }) };
      node = found[0].node;
      path.push(...found[0].path);
      continue;
    }
    const fits = node.kind === 'list' ? isIndex(step.name) : step.kind === 'name';
    const key = node.kind === 'list' ? Number(step.name) : step.name;
    const next = fits && enter(node, key);
    if (!next) return { node, path, taken };
    node = next;
    path.push(key);
  }
  return { node, path, taken: steps.length };
}

export const placeName = (path: Path): string =>
  path.length === 0 ? 'The document' : excerpt(formatPointer(path), 200);

export interface DeadEnd {
  readonly message: string;
  /** What to write in place of the step that failed. */
  readonly instead?: readonly PathStep[] | undefined;
}

function selectorDeadEnd(list: ListNode, step: Selector, place: string, matches = 0): DeadEnd {
  const wanted = `[${excerpt(step.name)}=${excerpt(step.value)}]`;
  if (matches > 1)
    return {
      message: `${matches} items of ${place} match ${wanted}, and exactly one must. Select by another key, or by index.`,
    };
  const parts = selectable(list).map((item) => selectedPart(item.node, step.name));
  const present = parts.flatMap((part) => [part, ...itemsOf(part)]).flatMap((part) => selectorText(part) ?? []);
  const value = closeMatch(step.value, present);
  const known =
    present.length > 0
      ? ` Its items ${step.name ? `have ${step.name}` : 'are'}: ${excerpt(present.join(', '), 200)}.`
      : '';
  return {
    message: `No item of ${place} matches ${wanted}.${known}`,
    instead: value === undefined ? undefined : [{ ...step, value }],
  };
}

function listDeadEnd(list: ListNode, name: string, place: string): DeadEnd {
  if (name === '-')
    return {
      message: `"-" is the place after the last item of ${place}, so it can only end the path of an add or a set.`,
    };
  if (isIndex(name))
    return {
      message: `${place} has ${plural(list.items.length, 'item')}, so there is no index ${name}. Indexes start at 0.`,
    };
  if (/^\+?\d+$/.test(name)) {
    return {
      message: `An index has no sign or leading zero: "${name}".`,
      instead: [{ kind: 'name', name: String(Number(name)) }],
    };
  }
  return {
    message: `${place} is a list, so "${excerpt(name)}" has to be an index or, in a dotted path, a [Key=value] selector.`,
  };
}

/** `renamed` is the key that the step stands for, where more than its spelling tells. */
export function explainDeadEnd({ node, path, matches }: Walk, step: PathStep, renamed?: string): DeadEnd {
  const place = placeName(path);
  const call = callOf(node);
  const name = excerpt(step.name);
  if (call?.name === FN.If) {
    const branch = itemsOf(call.argument)[1];
    const isTrue = branch !== undefined && branch.kind !== 'scalar' && !callOf(branch);
    return {
      message: `${place} is an If, so the path has to name a branch before "${name}": Fn::If then 1 (true) or 2 (false).`,
      instead: [{ kind: 'name', name: FN.If }, { kind: 'name', name: isTrue ? '1' : '2' }, step],
    };
  }
  if (call)
    return { message: `${place} is a call to ${call.name}, which has no "${name}". Replace the call as a whole.` };
  if (node.kind === 'scalar')
    return {
      message: `${place} is the value ${excerpt(printInline(node))}, ${step.kind === 'match' ? 'not a list' : `which has no "${name}"`}.`,
    };
  if (node.kind === 'list')
    return step.kind === 'match' ? selectorDeadEnd(node, step, place, matches) : listDeadEnd(node, step.name, place);
  if (step.kind !== 'name') return { message: `${place} is a map, not a list.` };
  const meant = renamed ?? closeMatch(step.name, node.entries.keys());
  return {
    message: `${place} has no "${name}".${suggestion(meant)}`,
    instead: meant === undefined ? undefined : [{ kind: 'name', name: meant }],
  };
}
