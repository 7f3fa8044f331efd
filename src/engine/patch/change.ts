import { withEntry, withInserted, withItem } from '../document/edit.ts';
import { getAttDotted, getAttList } from '../document/functions.ts';
import { child, type Node, type Path, type Step } from '../document/tree.ts';

/** What every operation comes down to: plain RFC 6902 on a path that exists, with calls in long form. */
export type Edit =
  | { readonly op: 'add' | 'replace'; readonly path: Path; readonly value: Node }
  | { readonly op: 'remove'; readonly path: Path; readonly value?: undefined };

/** An edit to the template, and the operation that made it. */
export type Change = Edit & { readonly step: Step };

/** A child as a path sees it: `!GetAtt A.B` holds a list. */
export function enter(node: Node | undefined, step: string | number): Node | undefined {
  const next = child(node, step);
  return next && step === 'Fn::GetAtt' ? getAttList(next) : next;
}

export const reach = (node: Node | undefined, path: Path): Node | undefined => path.reduce(enter, node);

function editedChild(node: Node, step: string | number, edit: Edit, depth: number): Node {
  const next = enter(node, step);
  if (!next) throw new Error(`An edit was planned for a missing path: ${edit.path.join('/')}`);
  const result = applyEdit(next, edit, depth + 1);
  return next === child(node, step) ? result : getAttDotted(result);
}

/** `depth` steps of the edit's path have already been taken. */
export function applyEdit(node: Node, edit: Edit, depth = 0): Node {
  const step = edit.path[depth];
  if (step === undefined) return edit.value ?? node;
  const isLast = depth === edit.path.length - 1;
  const value = isLast ? edit.value : editedChild(node, step, edit, depth);
  if (node.kind === 'map') return withEntry(node, String(step), value);
  if (node.kind !== 'list') throw new Error(`An edit was planned inside a scalar: ${edit.path.join('/')}`);
  return isLast && edit.op === 'add'
    ? withInserted(node, Number(step), edit.value)
    : withItem(node, Number(step), value);
}
