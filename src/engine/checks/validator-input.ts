// What AWS's validator is given: as little as will do, because it is the slowest check.
import { groupBy } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import { mapChildren, withEntry } from '../document/tree/edit.ts';
import { FN } from '../document/tree/functions.ts';
import { toPlain, type Json } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, listNode, type ListNode, type Node, type Path } from '../document/tree/tree.ts';
import { usesOf } from '../resolve/uses.ts';
import { typeNameOf } from '../resource-types/resources.ts';
import { CHECK_LIMITS } from './limits.ts';
import type { Diagnostic, Validation } from './validator.ts';

interface Sections {
  readonly parameters: Node | undefined;
  readonly mappings: Node | undefined;
  readonly conditions: Node | undefined;
}

type Entries = readonly (readonly [id: string, node: Node])[];

const holdsDynamicReference = remembered((node: Node): boolean => JSON.stringify(toPlain(node)).includes('{{resolve:'));

/** `Metadata` is often most of a resource, and the validator only looks for dynamic references there. */
export const sentPart = remembered((resource: Node): Node => {
  const metadata = child(resource, 'Metadata');
  return resource.kind === 'map' && metadata && !holdsDynamicReference(metadata)
    ? withEntry(resource, 'Metadata', undefined)
    : resource;
});

/** Its other rules about outputs are dropped. */
export const outputsToSee = (root: Node): Entries =>
  [...entriesOf(child(root, 'Outputs'))].filter(([, output]) => holdsDynamicReference(output));

/** The undecided conditions that the entries read, directly or not, and the names that any of these read. */
function readBy(entries: readonly Node[], section: Node | undefined) {
  const [conditions, names] = [new Set<string>(), new Set<string>()];
  for (const entry of entries) {
    const guard = textOf(child(entry, 'Condition'));
    if (guard !== undefined) conditions.add(guard);
    for (const { kind, name } of usesOf(entry)) (kind === 'condition' ? conditions : names).add(name);
  }
  for (const condition of conditions)
    for (const { kind, name } of usesOf(child(section, condition), true))
      (kind === 'condition' ? conditions : names).add(name);
  return { conditions, names };
}

export function hasTangledConditions(root: Node): boolean {
  const section = child(root, 'Conditions');
  if (entriesOf(section).size <= CHECK_LIMITS.validatorConditions) return false;
  const entries = ['Resources', 'Outputs'].flatMap((name) => [...entriesOf(child(root, name)).values()]);
  return readBy(entries, section).conditions.size > CHECK_LIMITS.validatorConditions;
}

/** Each condition with a switch of its own. What the validator says under a condition is a warning in any case. */
function apart(conditions: readonly string[], parameters: Record<string, Json> = {}): Record<string, Json> {
  const switches = conditions.map((name, index) => [name, `SwitchOfCondition${index}`] as const);
  return {
    Parameters: { ...parameters, ...Object.fromEntries(switches.map(([, id]) => [id, { Type: 'String' }])) },
    Conditions: Object.fromEntries(switches.map(([name, id]) => [name, { [FN.Equals]: [{ [FN.Ref]: id }, 'on'] }])),
  };
}

function sectionOf(name: string, entries: Entries, dataOf = toPlain): Record<string, Record<string, Json>> {
  return entries.length > 0 ? { [name]: Object.fromEntries(entries.map(([id, node]) => [id, dataOf(node)])) } : {};
}

/** Only what the entries need. A `Ref` that is left has no known value, so no default may be tried. */
export function declarationsFor(
  entries: readonly Node[],
  sections: Sections,
  isTangled: boolean,
): Record<string, Json> {
  const { conditions, names } = readBy(entries, isTangled ? undefined : sections.conditions);
  const among = (section: Node | undefined, wanted: ReadonlySet<string>): Entries =>
    wanted.size > 0 ? [...entriesOf(section)].filter(([id]) => wanted.has(id)) : [];
  const declared = sectionOf('Parameters', among(sections.parameters, names), (node) => ({
    Type: textOf(child(node, 'Type')) ?? 'String',
  }));
  return {
    ...(isTangled
      ? apart([...conditions], declared['Parameters'])
      : { ...declared, ...sectionOf('Conditions', among(sections.conditions, conditions)) }),
    ...sectionOf('Mappings', among(sections.mappings, names)),
  };
}

export function templateFor(root: Node, resources: Entries, outputs: Entries, isTangled: boolean): string {
  const [parameters, mappings, conditions] = ['Parameters', 'Mappings', 'Conditions'].map((name) => child(root, name));
  const entries = [...resources, ...outputs].map(([, node]) => node);
  return JSON.stringify({
    ...declarationsFor(entries, { parameters, mappings, conditions }, isTangled),
    Resources: {},
    ...sectionOf('Resources', resources),
    ...sectionOf('Outputs', outputs),
  });
}

/** The validator's time grows with the square of a policy's statements, so it gets about this many at once. */
const STATEMENTS = 20;

function longListsIn(node: Node, path: Path, found: [Path, ListNode][] = []): [Path, ListNode][] {
  for (const [step, inner] of childrenOf(node))
    if (step === 'Statement' && inner.kind === 'list') {
      if (inner.items.length > 2 * STATEMENTS) found.push([[...path, step], inner]);
    } else if (inner.kind !== 'scalar') longListsIn(inner, [...path, step], found);
  return found;
}

/** The indexes of each run. Statements with one `Sid` stay together, because the validator holds that against them. */
function runsOf({ items }: ListNode): number[][] {
  const runs: number[][] = [];
  for (const alike of groupBy(items.keys(), (at) => textOf(child(items[at], 'Sid')) ?? at).values()) {
    const last = runs.at(-1);
    if (last && last.length < STATEMENTS) last.push(...alike);
    else runs.push(alike);
  }
  return runs.map((run) => run.toSorted((a, b) => a - b));
}

/** Each long list of statements has only those of one run. The indexes in a diagnostic are then those of the run. */
const piecesOf = remembered((resource: Node) => {
  const lists = longListsIn(resource, []).map(([path, list]) => ({ route: path.join('.'), list, runs: runsOf(list) }));
  return Array.from({ length: Math.max(1, ...lists.map(({ runs }) => runs.length)) }, (_, turn) => {
    const kept = lists.map(({ runs, ...rest }) => ({ ...rest, indexes: runs[turn] ?? [0] }));
    function cut(node: Node): Node {
      const long = kept.find(({ list }) => list === node);
      if (long) return listNode(long.indexes.flatMap((at) => long.list.items[at] ?? []));
      return node.kind === 'scalar' || kept.length === 0 ? node : mapChildren(node, cut);
    }
    function inWhole(diagnostic: Diagnostic): Diagnostic {
      const steps = diagnostic.propertyPath?.split(/[.[\]]+/) ?? [];
      const at = steps.indexOf('Statement') + 1;
      const index = kept.find(({ route }) => route === steps.slice(0, at).join('.'))?.indexes[Number(steps[at])];
      return index === undefined
        ? diagnostic
        : { ...diagnostic, propertyPath: steps.with(at, String(index)).join('.') };
    }
    return { node: cut(resource), inWhole };
  });
});

/** Validates the resources of these ids. */
export async function validatePart(
  root: Node,
  ids: ReadonlySet<string>,
  isTangled: boolean,
  run: (template: string) => Promise<Validation>,
): Promise<Validation> {
  const all = [...entriesOf(child(root, 'Resources'))];
  // Without a VPC's further blocks, its subnets would seem to lie outside it.
  const hasVpc = all.some(([id, node]) => ids.has(id) && typeNameOf(node) === 'AWS::EC2::VPC');
  const resources = all.filter(
    ([id, node]) => ids.has(id) || (hasVpc && typeNameOf(node) === 'AWS::EC2::VPCCidrBlock'),
  );
  const pieces = resources.flatMap(([id, node]) =>
    piecesOf(sentPart(node)).map((piece, turn) => ({ id, turn, ...piece })),
  );
  const turns = new Map([[0, pieces.slice(0, 0)], ...groupBy(pieces, ({ turn }) => turn)]);
  const results = await Promise.all(
    Array.from(turns, async ([turn, given]) => {
      const entries = given.map(({ id, node }) => [id, node] as const);
      const { diagnostics, isPartial } = await run(
        templateFor(root, entries, turn === 0 ? outputsToSee(root) : [], isTangled),
      );
      const pieceOf = ({ entity }: Diagnostic) => given.find(({ id }) => id === entity?.logicalId);
      return { diagnostics: diagnostics.map((one) => pieceOf(one)?.inWhole(one) ?? one), isPartial };
    }),
  );
  return { diagnostics: results.flatMap((one) => one.diagnostics), isPartial: results.some((one) => one.isPartial) };
}
