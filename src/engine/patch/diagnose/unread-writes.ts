// Writes under Mappings or Conditions that nothing reads. They succeed, and change nothing that is deployed.
import { closeMatch, nearest, suggestion } from '../../base/close-match.ts';
import { matchesGlob } from '../../base/glob.ts';
import { remembered } from '../../base/remembered.ts';
import { excerpt } from '../../base/text.ts';
import { dialectOf } from '../../document/tree/dialect.ts';
import { argumentOf, FN, isFunctionKey } from '../../document/tree/functions.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, itemsOf, nodeAt, type Node, type Path } from '../../document/tree/tree.ts';
import { warning, type Finding, type Fix } from '../../findings/problem.ts';
import type { Values } from '../../model/environment.ts';
import type { Outcome } from '../apply/outcome.ts';
import { keyFix, spanOf, stepFix, type Operation } from '../language/operation.ts';

/** A section, and what gives each key below it. A key that is not written out is a call. */
interface Read {
  readonly section: 'Mappings' | 'Conditions' | 'anything';
  readonly keys: readonly (Node | undefined)[];
}

function readsIn(node: Node): Read[] {
  return [...childrenOf(node)].flatMap(([key, inner]): Read[] => {
    const deeper = inner.kind === 'scalar' ? [] : readsIn(inner);
    if (key === FN.FindInMap) return [{ section: 'Mappings', keys: itemsOf(inner).slice(0, 3) }, ...deeper];
    if (key === FN.If) return [{ section: 'Conditions', keys: [child(inner, 0)] }, ...deeper];
    if (key === FN.Condition && inner.kind === 'scalar') return [{ section: 'Conditions', keys: [inner] }];
    return key === FN.Transform ? [{ section: 'anything', keys: [] }] : deeper;
  });
}

const readsInEntry = remembered(readsIn);

const readsOfWhen = (when: Node | undefined): Read[] =>
  !when ? [] : when.kind === 'scalar' ? [{ section: 'Conditions', keys: [when] }] : readsIn(when);

class Readers {
  private readonly reads: readonly Read[];
  private readonly root: Node;
  private readonly original: Node;
  private readonly values: Values;

  constructor(root: Node, original: Node, outcomes: readonly Outcome[], values: Values) {
    const entries = [...entriesOf(root).values()].flatMap((section) => [...entriesOf(section).values()]);
    const whens = outcomes.flatMap(({ item }) => readsOfWhen(child(item.node, 'when')));
    this.reads = [...entries.flatMap((entry) => readsInEntry(entry)), ...whens];
    this.root = root;
    this.original = original;
    this.values = values;
  }

  get areKnown(): boolean {
    return !dialectOf(this.root).macro && this.reads.every(({ section }) => section !== 'anything');
  }

  /** The depth of the first key of the path that no reader asks for, if there is one. */
  unreadDepth(path: Path): number | undefined {
    let reads = this.reads.filter(({ section }) => section === path[0]);
    for (let depth = 1; depth < Math.min(path.length, path[0] === 'Mappings' ? 4 : 2); depth++) {
      reads = reads.filter(({ keys }) => this.mayGive(keys[depth - 1], path.slice(0, depth + 1)));
      if (reads.length === 0) return depth;
    }
    return undefined;
  }

  /** What can be anything is taken to give the key, unless that is new and a slip for one beside it. */
  private mayGive(giver: Node | undefined, path: Path): boolean {
    const [key, text] = [String(path.at(-1)), textOf(giver)];
    if (text !== undefined) return matchesGlob(text.replaceAll(/[$&]\{[^}]*\}/g, '*'), key);
    const name = textOf(argumentOf(giver, FN.Ref)) ?? '';
    const parameter = nodeAt(this.root, ['Parameters', name]);
    const allowed = itemsOf(child(parameter, 'AllowedValues')).map(textOf);
    if (allowed.length > 0) return allowed.includes(key);
    const isGiven = this.values[name] === key || textOf(child(parameter, 'Default')) === key;
    const siblings = entriesOf(nodeAt(this.original, path.slice(0, -1)));
    return isGiven || siblings.has(key) || closeMatch(key, siblings.keys()) === undefined;
  }

  /** The key that was probably meant at `depth`, and whether that is sure enough for a fix. */
  meantAt(path: Path, depth: number): [meant: string | undefined, isSure: boolean] {
    const key = String(path[depth]);
    const others = [...entriesOf(nodeAt(this.original, path.slice(0, depth))).keys()].filter(
      (other) => other !== key && this.unreadDepth(path.with(depth, other)) === undefined,
    );
    const fitting =
      depth < path.length - 1 ? others.filter((other) => nodeAt(this.original, path.with(depth, other))) : [];
    const sure = closeMatch(key, others) ?? (depth === 1 && fitting.length === 1 ? fitting[0] : undefined);
    return [sure ?? nearest(key, others), sure !== undefined];
  }

  /** Whether another row of the mapping has this column, so that a new row may well have it too. */
  isKnownColumn([section = '', name = '', , column = '']: Path): boolean {
    return [...entriesOf(nodeAt(this.original, [section, name])).values()].some((row) => child(row, column));
  }
}

function fixAt(operation: Operation, path: Path, depth: number, meant: string | undefined): Fix | undefined {
  const { length } = operation.path.steps;
  if (depth < length) return stepFix(operation, depth, meant);
  return keyFix(nodeAt(operation.value, path.slice(length, depth)), String(path[depth]), meant);
}

const writtenPaths = ({ claims, state }: Outcome): Path[] =>
  state !== 'applied'
    ? []
    : claims.flatMap(({ kind, changed, path }) =>
        kind === 'value' &&
        changed &&
        (path[0] === 'Mappings' || path[0] === 'Conditions') &&
        !path.slice(0, 2).some(isFunctionKey)
          ? [path]
          : [],
      );

function missOf(operation: Operation, paths: readonly Path[], readers: Readers): Finding | undefined {
  const unread = paths.flatMap((path) => {
    const depth = readers.unreadDepth(path);
    return depth === undefined ? [] : { path, depth };
  });
  const first = unread.find(
    ({ path, depth }) => unread.length === paths.length || depth < 3 || !readers.isKnownColumn(path),
  );
  if (!first) return undefined;
  const { path, depth } = first;
  const [meant, isSure] = readers.meantAt(path, depth);
  const key = `"${excerpt(String(path[depth]))}"`;
  const what =
    depth > 1
      ? `the key ${key} of ${excerpt(path.slice(1, depth).join('.'))}`
      : `the ${path[0] === 'Mappings' ? 'mapping' : 'condition'} ${key}`;
  const message = `Nothing reads ${what}, so what this operation writes there has no effect.${suggestion(meant)}`;
  const fix = isSure ? fixAt(operation, path, depth, meant) : undefined;
  return warning('patch-miss', message, spanOf(operation.node, 'path'), { fix });
}

/** `root` is the template after all operations. */
export function unreadWrites(
  outcomes: readonly Outcome[],
  root: Node,
  original: Node,
  values: Values,
): Map<Operation, Finding[]> {
  const found = new Map<Operation, Finding[]>();
  let readers: Readers | undefined;
  for (const outcome of child(root, 'Resources') ? outcomes : []) {
    const { operation } = outcome.item;
    // What a later operation moved or removed again has served its purpose.
    const paths = writtenPaths(outcome).filter((path) => nodeAt(root, path));
    if (!operation || paths.length === 0) continue;
    readers ??= new Readers(root, original, outcomes, values);
    if (!readers.areKnown) break;
    const finding = missOf(operation, paths, readers);
    if (finding) found.set(operation, [finding]);
  }
  return found;
}
