// The second half of an expansion: the parts are put into the template, amended, and referred to by their new ids.
import { groupBy } from '../../base/collections.ts';
import { mapChildren, withEntries } from '../../document/tree/edit.ts';
import { error, type Finding } from '../../findings/problem.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, itemsOf, mapNode, type MapNode, type Node } from '../../document/tree/tree.ts';
import { typeNameOf } from '../../resource-types/resources.ts';
import { attempt, emptyPart } from './attempt.ts';
import { Editor } from './editor.ts';
import { readField } from './field.ts';
import type { Memory, Read } from './memory.ts';
import type { Amendment, Generated, Part, World } from './model.ts';
import { withGeneratedDependencies, withGeneratedIds } from './rename.ts';

/** A finished resource or section, and the amendments to it that failed. */
export interface Finished {
  readonly node: Node | undefined;
  readonly failures: readonly Part[];
}

export interface Assembly extends World {
  readonly amendments: ReadonlyMap<string, readonly Amendment[]>;
  /** The resources before they are finished. */
  readonly rough: ReadonlyMap<string, Node>;
  readonly conditions: ReadonlyMap<string, Node>;
}

/** The user may write these under the very ids that SAM generates, and SAM then replaces them. */
const REPLACEABLE = /^AWS::ApiGateway::(?:DomainName|BasePathMapping)(?:V2)?$/;

const isSamTransform = (node: Node): boolean =>
  textOf(child(node, 'Name') ?? node)?.startsWith('AWS::Serverless') === true;

function withoutSam(transform: Node): Node | undefined {
  if (transform.kind !== 'list') return isSamTransform(transform) ? undefined : transform;
  const others = mapChildren(transform, (item) => (isSamTransform(item) ? undefined : item));
  return itemsOf(others).length > 0 ? others : undefined;
}

function renamed(node: Node, read: Read<Assembly>): Node {
  const lookUp = (name: string): string | undefined => read((assembly) => assembly.names.get(name));
  const grantsOf = (id: string): readonly string[] | undefined =>
    read((assembly) => assembly.posts.connectors.find((connector) => connector.id === id)?.grantIds);
  return withGeneratedDependencies(withGeneratedIds(node, lookUp), lookUp, grantsOf);
}

function finishResource(id: string, read: Read<Assembly>): Finished {
  const editor = new Editor(readField(read, id, (assembly) => assembly.rough.get(id)));
  const outcomes = (read((assembly) => assembly.amendments.get(id)) ?? []).map(({ apply }) =>
    attempt(id, read, () => {
      apply(editor);
      return emptyPart();
    }),
  );
  const { node } = editor.root;
  return { node: node && renamed(node, read), failures: outcomes.filter((outcome) => !outcome.isExpanded) };
}

function finishSection(name: string, read: Read<Assembly>): Finished {
  const given = read((assembly) => child(assembly.root, name));
  const node = given && renamed(given, read);
  if (name !== 'Conditions') return { node, failures: [] };
  const names = read((assembly) => [...assembly.conditions.keys()]);
  const added = names.map((key) => [key, read((assembly) => assembly.conditions.get(key)) ?? mapNode([])] as const);
  const entries = new Map([...entriesOf(node), ...added]);
  return {
    node: added.length === 0 ? node : node?.kind === 'map' ? withEntries(node, entries) : mapNode(entries),
    failures: [],
  };
}

/** What each resource makes stands after it. */
function arrange(
  world: World,
  parts: ReadonlyMap<string, Part>,
): { rough: Map<string, Node>; made: Generated[]; findings: Finding[] } {
  const withdrawn = new Set(world.posts.withdrawn);
  const findings: Finding[] = [];
  const made = new Map<string, Generated>();
  for (const [key, part] of parts) {
    for (const generated of part.resources) {
      const { id, node, cause } = generated;
      const taken = id === key ? undefined : world.written.get(id);
      const type = typeNameOf(node);
      if (taken && !(REPLACEABLE.test(type) && type === textOf(child(taken, 'Type'))))
        findings.push(
          error('sam', `${cause.title} makes an ${type} with the logical id "${id}", which is taken.`, cause.span),
        );
      else if (!withdrawn.has(id)) made.set(id, generated);
    }
  }
  const rough = new Map<string, Node>();
  const placeAll = (part: Part): void => {
    for (const { id } of part.resources) {
      const node = made.get(id)?.node;
      if (node) rough.set(id, node);
    }
  };
  for (const [id, node] of world.written) {
    const part = parts.get(id);
    if (part && part.resources.length > 0) placeAll(part);
    else rough.set(id, node);
  }
  for (const part of parts.values()) placeAll(part);
  return { rough, made: [...made.values()], findings };
}

export interface Assembled {
  readonly root: Node;
  readonly parts: readonly Part[];
  readonly made: readonly Generated[];
}

export function assemble(
  root: MapNode,
  world: World,
  given: ReadonlyMap<string, Part>,
  memory: Memory<Assembly, Finished>,
): Assembled {
  const { rough, made, findings } = arrange(world, given);
  const amendments = groupBy(world.posts.amendments, ({ id }) => id);
  const conditions = new Map([...given.values()].flatMap((part) => [...part.conditions]));
  const assembly: Assembly = { ...world, amendments, rough, conditions };
  const parts = [...given.values(), emptyPart({ findings })];

  const resources = new Map<string, Node>();
  for (const id of rough.keys()) {
    const { node, failures } = memory.recall(`Resources/${id}`, assembly, (read) => finishResource(id, read));
    if (node) resources.set(id, node);
    parts.push(...failures);
  }
  // What could not be expanded still needs the transform, and its Globals.
  const isComplete = parts.every((part) => part.isExpanded);
  const finish = (name: string, node: Node | undefined): Node | undefined => {
    if (name === 'Resources') return node?.kind === 'map' ? withEntries(node, resources) : node;
    if (name === 'Globals') return isComplete ? undefined : node;
    if (name === 'Transform') return isComplete && node ? withoutSam(node) : node;
    return memory.recall(name, assembly, (read) => finishSection(name, read)).node;
  };
  const sections = new Map<string, Node>();
  for (const name of new Set([...root.entries.keys(), 'Conditions'])) {
    const node = finish(name, root.entries.get(name));
    if (node) sections.set(name, node);
  }
  return { root: withEntries(root, sections), parts, made };
}
