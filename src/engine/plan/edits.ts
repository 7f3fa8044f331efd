// Edits of a template's tree. Each leaves the text of all else alone.
import { mapChildren, withEntries, withEntry } from '../document/tree/edit.ts';
import { callNode, callOf, FN, getAttList } from '../document/tree/functions.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, entriesOf, keySpan, listNode, mapNode, stringNode, type Node } from '../document/tree/tree.ts';
import { absolute } from '../findings/locate.ts';
import { subText } from '../resolve/sub.ts';
import { usesOf } from '../resolve/uses.ts';
import { documentOf, rootOf, withRoot, type Version } from './state.ts';

/** Sets or removes an entry. Maps on the way are made, and one that the removal empties goes. */
export function withAt(node: Node | undefined, [key = '', ...rest]: readonly string[], value: Node | undefined): Node {
  const map = node?.kind === 'map' ? node : mapNode([]);
  const inner = rest.length > 0 ? withAt(child(map, key), rest, value) : value;
  const next = !value && entriesOf(inner).size === 0 ? undefined : inner;
  return next === child(map, key) ? map : withEntry(map, key, next);
}

export const edited = (version: Version, path: readonly string[], value: Node | undefined): Version =>
  withRoot(version, withAt(rootOf(version), path, value));

export interface Reference {
  readonly name: string;
  readonly attribute?: string | undefined;
}

export const referenceText = ({ name, attribute }: Reference): string => (attribute ? `${name}.${attribute}` : name);

export const callTo = (reference: Reference): Node =>
  reference.attribute
    ? callNode(FN.GetAtt, stringNode(referenceText(reference)), true)
    : callNode(FN.Ref, stringNode(reference.name), true);

export const importOf = (name: string): Node => callNode(FN.ImportValue, stringNode(name), true);

/** Of a `Ref` or `GetAtt` that is spelled out. */
export function referenceIn(node: Node | undefined): Reference | undefined {
  const call = callOf(node);
  const parts = call?.name === FN.GetAtt ? getAttList(call.argument) : undefined;
  const [name, attribute] = [textOf(call?.name === FN.Ref ? call.argument : child(parts, 0)), textOf(child(parts, 1))];
  return name === undefined || (parts && attribute === undefined) ? undefined : { name, attribute };
}

const retexted = (node: Node, text: string): Node =>
  node.kind === 'scalar' && node.text !== text ? { ...node, text, edit: 'rewrite' } : node;

/** A node takes one tag only, so a short call around another is written out. */
function withArgument(node: Node, name: string, argument: Node): Node {
  if (node.kind !== 'map' || argument === child(node, name)) return node;
  return { ...withEntry(node, name, argument), short: node.short && !callOf(argument), edit: 'rewrite' };
}

type Replace = (reference: Reference) => Node | undefined;

function inSub(argument: Node, replace: Replace): Node {
  const [written, own] = [child(argument, 0) ?? argument, child(argument, 1)];
  const added = new Map<string, Node>();
  const text = (textOf(written) ?? '').replaceAll(/\$\{\s*([^!}\s][^}\s]*)\s*\}/g, (whole, variable: string) => {
    const [name = '', ...rest] = variable.split('.');
    const value = child(own, variable) ? undefined : replace({ name, attribute: rest.join('.') || undefined });
    if (!value) return whole;
    if (value.kind === 'scalar') return subText([value.text]);
    const reference = referenceIn(value);
    if (reference) return `\${${referenceText(reference)}}`;
    const key = `Plan${variable.replaceAll(/\W/g, '')}`;
    added.set(key, value);
    return `\${${key}}`;
  });
  const inner = own && withReferences(own, replace);
  const variables = added.size > 0 ? mapNode([...entriesOf(inner), ...added]) : inner;
  const next = retexted(written, text);
  if (argument.kind === 'list' && variables) return mapChildren(argument, (_, at) => (at === 0 ? next : variables));
  return variables ? listNode([stringNode(text), variables]) : next === written ? argument : next;
}

/** Puts something else in the place of each `Ref`, `GetAtt` and variable of a `Sub` for which `replace` has one. */
export function withReferences(node: Node, replace: Replace): Node {
  const [call, reference] = [callOf(node), referenceIn(node)];
  if (!call) return mapChildren(node, (inner) => withReferences(inner, replace));
  if (!reference) {
    const argument = (call.name === FN.Sub ? inSub : withReferences)(call.argument, replace);
    return call.argument.kind === 'list' && argument.source === call.argument.source
      ? mapChildren(node, () => argument)
      : withArgument(node, call.name, argument);
  }
  const value = replace(reference);
  const next = referenceIn(value);
  if (!next || next.attribute !== reference.attribute) return value ?? node;
  const { argument } = call;
  return withArgument(
    node,
    call.name,
    argument.kind === 'list'
      ? mapChildren(argument, (item, at) => (at === 0 ? retexted(item, next.name) : item))
      : retexted(argument, referenceText(next)),
  );
}

/** The same for whole calls of one function, innermost first. */
export function withCalls(node: Node, name: string, replace: (argument: Node) => Node | undefined): Node {
  const call = callOf(node);
  if (!call) return mapChildren(node, (inner) => withCalls(inner, name, replace));
  const argument = withCalls(call.argument, name, replace);
  return (call.name === name && replace(argument)) || withArgument(node, call.name, argument);
}

/** Renames what a resource depends on. An id for which `rename` has nothing goes. */
export function withDependencies(resource: Node, rename: (id: string) => string | undefined): Node {
  const written = child(resource, 'DependsOn');
  if (!written) return resource;
  function renamed(item: Node): Node | undefined {
    const id = rename(textOf(item) ?? '');
    return id === undefined ? undefined : retexted(item, id);
  }
  const next = written.kind === 'list' ? mapChildren(written, renamed) : renamed(written);
  return withAt(resource, ['DependsOn'], next?.kind === 'list' && next.items.length === 0 ? undefined : next);
}

/** Changes each resource and each output. */
export const withBodies = (root: Node, change: (body: Node) => Node): Node =>
  mapChildren(root, (section, name) =>
    name === 'Resources' || name === 'Outputs' ? mapChildren(section, (body) => change(body)) : section,
  );

export function withoutResources(root: Node, ids: readonly string[]): Node {
  const resources = child(root, 'Resources');
  if (resources?.kind !== 'map') return root;
  const left = [...resources.entries]
    .filter(([id]) => !ids.includes(id))
    .map(([id, body]) => [id, withDependencies(body, (one) => (ids.includes(one) ? undefined : one))] as const);
  return withAt(root, ['Resources'], withEntries(resources, new Map(left)));
}

export const withResources = (root: Node, added: readonly (readonly [id: string, body: Node])[]): Node =>
  added.reduce((tree, [id, body]) => withAt(tree, ['Resources', id], body), root);

/** The section goes with its last output. */
export const withoutOutputs = (root: Node, goes: (output: Node, id: string) => boolean): Node =>
  [...entriesOf(child(root, 'Outputs'))].reduce(
    (tree, [id, output]) => (goes(output, id) ? withAt(tree, ['Outputs', id], undefined) : tree),
    root,
  );

export const reads = (node: Node | undefined, ids: Pick<ReadonlySet<string>, 'has'>): boolean =>
  usesOf(node).some(({ name }) => ids.has(name));

/** The keys are changed in the text, so that each resource keeps its place and the comments above it. */
export function withRenamed(version: Version, names: ReadonlyMap<string, string>): Version {
  const document = documentOf(version.template);
  const keys = [...names].flatMap(([from, to]) => {
    const span = keySpan(child(document.root, 'Resources'), from);
    return span ? { ...absolute(span, [document.placements]), from, to } : [];
  });
  let { text } = version.template;
  for (const { start, end, from, to } of keys.toSorted((a, b) => b.start - a.start))
    text = text.slice(0, start) + text.slice(start, end).replace(from, to) + text.slice(end);
  const keyed = { ...version, template: { name: version.template.name, text } };
  const pointed = (body: Node): Node =>
    withReferences(
      withDependencies(body, (id) => names.get(id) ?? id),
      ({ name, attribute }) => (names.has(name) ? callTo({ name: names.get(name) ?? name, attribute }) : undefined),
    );
  return withRoot(keyed, withBodies(rootOf(keyed), pointed));
}

/** `wanted`, or the same with a number, so that none of the templates has it as a logical id. */
export function freeId(wanted: string, ...roots: readonly Node[]): string {
  const isTaken = (id: string): boolean =>
    roots.some((root) => ['Parameters', 'Resources', 'Outputs'].some((section) => child(child(root, section), id)));
  let id = wanted;
  for (let count = 2; isTaken(id); count++) id = `${wanted}${count}`;
  return id;
}
