// Goes between the text of a result and the values behind it.
import { uniqueBy } from '../base/collections.ts';
import { hitsAt, hitAlong, rangeIn, type Hit } from '../document/cursor.ts';
import { callOf, FN } from '../document/tree/functions.ts';
import { placeOf, type Layout } from '../findings/locate.ts';
import type { Document } from '../document/parse/parse.ts';
import type { Place, Range } from '../findings/problem.ts';
import { childrenOf, nodesAlong, type Node, type Path, type Step } from '../document/tree/tree.ts';
import { DYNAMIC_OPENING } from '../resolve/dynamic-reference.ts';

/** A result as it is shown, and the tree that it was printed from. */
export interface Shown {
  readonly document: Document;
  readonly root: Node;
}

export interface ChainLink extends Pick<Step, 'kind' | 'name' | 'detail'> {
  readonly place: Place | undefined;
}

export interface Explanation {
  readonly chain: readonly ChainLink[];
  readonly isDeployTime: boolean;
  /** Where the value is written. */
  readonly source: Place | undefined;
  readonly range: Range;
}

const MAX_LINKS = 20;
const MAX_RANGES = 1000;

const isDeployTime = (node: Node): boolean =>
  node.kind === 'scalar' ? node.text.includes(DYNAMIC_OPENING) : !/^(?:Fn::Base64)?$/.test(callOf(node)?.name ?? '');
const isDeployed = ([section]: Path): boolean => section === 'Resources' || section === 'Outputs';

/** What follows a value on its line, be it a comment, a comma or spaces, counts for that value. */
export function pathAtOffset({ document }: Pick<Shown, 'document'>, offset: number): Path {
  const { text } = document.file;
  const hit = hitsAt(document, offset).at(-1);
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const line = text.slice(start, (text.indexOf('\n', offset) + 1 || text.length + 1) - 1);
  const code = line
    .replace(/(?:^|\s)#.*/s, '')
    .trimEnd()
    .replace(/,$/, '');
  const isAfter = hit?.node.kind !== 'scalar' && code !== '' && offset > start + code.length;
  return (isAfter ? hitsAt(document, start + code.length).at(-1) : hit)?.path ?? [];
}

export function explain({ document, root }: Shown, offset: number, layout: Layout): Explanation | undefined {
  const hit = hitsAt(document, offset).at(-1);
  if (!hit) return undefined;
  const nodes = nodesAlong(root, hit.path).reverse();
  const steps = nodes.flatMap((node) => node.steps ?? []);
  const chain = uniqueBy(steps, ({ kind, name, detail }) => `${kind} ${name} ${detail}`)
    .slice(0, MAX_LINKS)
    .map(({ kind, name, detail, span }) => ({ kind, name, detail, place: span && placeOf(span, layout) }));
  const inner = nodes.find((node) => callOf(node) ?? (node.kind === 'scalar' && isDeployTime(node)));
  const span = nodes.find(({ source }) => source)?.source;
  const isLate = inner !== undefined && isDeployTime(inner) && isDeployed(hit.path);
  if (chain.length === 0 && !isLate) return undefined;
  return {
    chain,
    isDeployTime: isLate,
    source: span && placeOf(span, layout),
    range: rangeIn(document, hit.start, hit.node.kind === 'scalar' ? hit.end : hit.keyEnd),
  };
}

/** A resource is marked by its name, not by all of its lines. */
const rangeOf = (document: Document, hit: Hit, whole: boolean): Range =>
  rangeIn(document, hit.start, whole || hit.path.length > 2 ? hit.end : hit.keyEnd);

/** Where a path no longer exists, the key of what is left of it. */
export function rangesOf({ document }: Shown, paths: readonly Path[], whole = false): Range[] {
  return paths.slice(0, MAX_RANGES).flatMap((path) => {
    const hit = hitAlong(document, path);
    if (!hit || hit.path.length === 0) return [];
    return hit.path.length < path.length ? rangeIn(document, hit.start, hit.keyEnd) : rangeOf(document, hit, whole);
  });
}

export interface Mark {
  readonly kind: 'deploy-time' | 'assumed';
  readonly range: Range;
}

/** The values between two offsets that only AWS knows, or that are assumed. */
export function marksIn({ document, root }: Shown, from: number, to: number): Mark[] {
  const marks: Mark[] = [];
  function visit(node: Node, path: Path): void {
    const hit = hitAlong(document, path);
    if (!hit || hit.path.length < path.length || hit.end < from || hit.start > to) return;
    const steps = node.steps ?? [];
    const condition = steps.findIndex(({ kind }) => kind === 'condition');
    const isAssumed = steps.slice(0, condition < 0 ? undefined : condition).some(({ kind }) => kind === 'assumed');
    const isChoice = callOf(node)?.name === FN.If;
    const kind = isAssumed ? 'assumed' : isDeployTime(node) ? 'deploy-time' : undefined;
    const end = (isChoice ? hitAlong(document, [...path, FN.If, 0]) : undefined)?.end ?? hit.end;
    if (kind) marks.push({ kind, range: rangeIn(document, hit.valueStart, end) });
    if (!kind || isChoice) for (const [step, inner] of childrenOf(node)) visit(inner, [...path, step]);
  }
  for (const [section, node] of childrenOf(root)) if (isDeployed([section])) visit(node, [section]);
  return marks;
}
