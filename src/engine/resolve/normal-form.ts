// One spelling for every way to write a value, so that only a change of meaning counts.
import { remembered } from '../base/remembered.ts';
import { callOf, FN, getAttList } from '../document/tree/functions.ts';
import { customTag } from '../document/tree/plain.ts';
import { scalarText, textOf } from '../document/tree/scalars.ts';
import { child, itemsOf, stringNode, type Node } from '../document/tree/tree.ts';
import { subParts, variableCall } from './sub.ts';
import { DYNAMIC_OPENING } from './dynamic-reference.ts';

/** Literal text, or something that only AWS can turn into text. */
type Piece = string | { readonly node: Node };

const AT_REFERENCES = new RegExp(`(${DYNAMIC_OPENING}[^{}]*}})`);

function flatten(node: Node): Piece[] {
  if (node.kind === 'scalar' && !customTag(node)) return [scalarText(node)];
  const call = callOf(node);
  const [first, second] = call?.argument.kind === 'list' ? call.argument.items : [call?.argument];
  const text = textOf(first);
  if (call?.name === FN.Sub && text !== undefined) {
    return subParts(text).flatMap((part) =>
      typeof part === 'string' ? part : flatten(child(second, part.name) ?? variableCall(part.name)),
    );
  }
  if (call?.name === FN.Join && text !== undefined && second?.kind === 'list')
    return second.items.flatMap((item, index) => [index > 0 ? text : '', ...flatten(item)]);
  return [{ node }];
}

/** Text, `Sub` and `Join` alike, as runs of literal text between deploy-time values. */
export const piecesOf = (node: Node): readonly Piece[] => (node.kind === 'map' ? piecesOfCall(node) : joined(node));

const piecesOfCall = remembered(joined);

function joined(node: Node): Piece[] {
  const pieces: Piece[] = [];
  for (const piece of flatten(node)) {
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else if (piece !== '') pieces.push(piece);
  }
  return pieces;
}

function structureOf(node: Node): string {
  const tag = customTag(node);
  // The JSON form of a template has such a tag as a key.
  if (tag) return `{${JSON.stringify(tag.slice(1))}${fingerprint({ ...node, tag: undefined })}}`;
  if (node.kind === 'scalar') return JSON.stringify(node.text);
  if (node.kind === 'list') return `[${node.items.map(fingerprint).join()}]`;
  const entries = Array.from(
    node.entries,
    ([key, value]) => JSON.stringify(key) + fingerprint(key === FN.GetAtt ? getAttList(value) : value),
  );
  return `{${entries.toSorted().join()}}`;
}

/** Equal for two nodes that CloudFormation reads as the same value. */
export function fingerprint(node: Node): string {
  const pieces = piecesOf(node).map((piece) =>
    typeof piece === 'string' ? JSON.stringify(piece) : structureOf(piece.node),
  );
  return pieces.join('+') || '""';
}

export const isSame = (a: Node | undefined, b: Node | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && fingerprint(a) === fingerprint(b));

/** A character, or a value that only AWS knows. */
type Atom = string | { readonly key: string; readonly node: Node };

const atomsOf = (node: Node): Atom[] =>
  piecesOf(node).flatMap((piece): Atom | Atom[] => {
    if (typeof piece !== 'string') return { key: structureOf(piece.node), node: piece.node };
    return piece
      .split(AT_REFERENCES)
      .flatMap((run, index): Atom | Atom[] => (index % 2 ? { key: run, node: stringNode(run) } : run.split('')));
  });

const keyOf = (atom: Atom | undefined): string | undefined => (typeof atom === 'object' ? atom.key : atom);

function callsDiffer(a: Node, b: Node, isResource: (name: string) => boolean): boolean {
  const [first, second] = [callOf(a), callOf(b)];
  if (!first || !second) return a.kind !== 'scalar' && b.kind !== 'scalar' && !first && !second;
  if (first.name !== second.name) return false;
  if (first.name === FN.Base64) return surelyDiffer(first.argument, second.argument, isResource);
  const [[head, rest], [otherHead, otherRest]] = [itemsOf(first.argument), itemsOf(second.argument)];
  if (first.name === FN.Select && textOf(head) && textOf(otherHead)) return isSame(rest, otherRest);
  if (first.name !== FN.Ref && first.name !== FN.GetAtt) return false;
  return [first, second].every(({ argument }) => isResource(textOf(child(getAttList(argument), 0) ?? argument) ?? ''));
}

/** Whether two values that are written differently must also come out different, whatever AWS fills in. */
export function surelyDiffer(a: Node, b: Node, isResource: (name: string) => boolean): boolean {
  const [left, right] = [atomsOf(a), atomsOf(b)];
  const shorter = Math.min(left.length, right.length);
  let [head, tail] = [0, 0];
  while (head < shorter && keyOf(left[head]) === keyOf(right[head])) head++;
  while (head + tail < shorter && keyOf(left.at(-1 - tail)) === keyOf(right.at(-1 - tail))) tail++;
  const [old, next] = [left.slice(head, left.length - tail), right.slice(head, right.length - tail)];
  const isText = (atom: Atom | undefined): boolean => typeof atom === 'string';
  const hasResource = (atom: Atom): boolean =>
    typeof atom === 'object' && callsDiffer(atom.node, atom.node, isResource) && !child(atom.node, FN.Select);
  if (old.length === 0 || next.length === 0) return [...old, ...next].some((atom) => isText(atom) || hasResource(atom));
  if ([0, -1].some((end) => isText(old.at(end)) && isText(next.at(end)))) return true;
  const [was, is] = [old[0], next[0]];
  if (old.length > 1 || next.length > 1 || typeof was !== 'object' || typeof is !== 'object') return false;
  return callsDiffer(was.node, is.node, isResource);
}
