// Finds who wrote what a mistake is about: a patch, a field or the template.
import { own } from '../document/plain.ts';
import type { Finding } from '../document/problem.ts';
import { child, keySpan, nodesAlong, slotOf, type Node, type Span, type Step } from '../document/tree.ts';
import type { Values } from '../parameters/model.ts';
import type { Change } from '../patch/change.ts';
import { textFix } from '../patch/operation.ts';
import { fieldsMaking } from '../resolve/context.ts';
import type { Mistake } from './mistake.ts';
import { withoutBranches } from '../resource-types/resources.ts';

export interface Authors {
  /** The resolved template. */
  readonly root: Node;
  readonly changes: readonly Change[];
  readonly values: Values;
  /** A macro may rewrite anything, so nothing is sure. */
  readonly hasMacro: boolean;
}

/** The patch that added or removed a property which a rule about its map names. */
function changeInside(changes: readonly Change[], { path, message, missing }: Mistake): Step | undefined {
  const words = new Set(missing ? [missing] : message.match(/\w+/g));
  const here = withoutBranches(path);
  return changes.findLast((change) => {
    if (change.path[1] !== here[1]) return false;
    const there = withoutBranches(change.path);
    const isWhole = change.op === 'remove' && there.length === here.length;
    return (
      here.every((step, at) => step === there[at]) &&
      (isWhole || (there.length === here.length + 1 && words.has(String(there.at(-1)))))
    );
  })?.step;
}

function findingOf(mistake: Mistake, { root, changes, values, hasMacro }: Authors): Finding[] {
  const { code, path, onKey, meant } = mistake;
  const nodes = nodesAlong(root, path);
  const [node = root, parent] = nodes.slice(-2).reverse();
  const key = String(path[nodes.length - 2]);
  const inside = node.kind === 'scalar' || onKey ? undefined : changeInside(changes, mistake);
  const patch = inside ?? nodes.flatMap(({ steps = [] }) => steps).findLast(({ kind }) => kind === 'patch');
  if (patch?.raw) return [];

  const isAtKey =
    onKey === true ||
    (node.kind !== 'scalar' && parent?.kind === 'map' && code !== 'unknown-attribute' && code !== 'wrong-type');
  const hasOwnKey = slotOf(parent?.source, key) !== undefined;
  const written: Span | undefined = isAtKey ? (hasOwnKey ? keySpan(parent, key) : undefined) : node.source;
  const span = inside?.span ?? written ?? patch?.span ?? nodes.findLast(({ source }) => source)?.source;
  const fields = onKey
    ? []
    : [...new Set([...fieldsMaking(node), ...(parent?.kind === 'list' ? fieldsMaking(parent) : [])])];
  // Under an undecided condition, a field's present value may be one with which the resource is not made.
  const isUnsure = hasMacro || (fields.length > 0 && child(nodes[2], 'Condition'));
  const isLiteral = onKey ? hasOwnKey : node.edit === undefined;
  return [
    {
      severity: isUnsure ? 'warning' : mistake.severity,
      code,
      message: `${path[1]}: ${mistake.message}`,
      span,
      fix: meant && isLiteral ? textFix(`Change to ${meant}`, written, meant, true) : undefined,
      ...(fields.length > 0 && { fields }),
      origin: patch || fields.some((field) => own(values, field) !== undefined) ? 'user' : 'template',
    },
  ];
}

/** What the user caused comes first. What a `raw` operation wrote is left out. */
export const blame = (mistakes: readonly Mistake[], authors: Authors): Finding[] =>
  mistakes
    .flatMap((mistake) => findingOf(mistake, authors))
    .toSorted((a, b) => Number(b.origin === 'user') - Number(a.origin === 'user'));
