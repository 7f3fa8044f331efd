// Points references at the generated resources: `Worker.Alias`, `Api.Stage`, a layer's hashed id, a connector's policies.
import { mapChildren, withEntry } from '../../document/tree/edit.ts';
import { callOf, FN } from '../../document/tree/functions.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, listNode, oneOrMany, stringNode, type Node } from '../../document/tree/tree.ts';

const REFERRING: readonly string[] = [FN.Ref, FN.GetAtt, FN.Sub];

type Lookup = (name: string) => string | undefined;

/** `Name`, `Name.Attribute` or `Name.Part.Attribute`, with its start replaced. */
function renamedPath(path: string, lookUp: Lookup): string {
  const steps = path.split('.');
  for (const length of steps.length > 1 ? [2, 1] : [1]) {
    const id = lookUp(steps.slice(0, length).join('.'));
    if (id) return [id, ...steps.slice(length)].join('.');
  }
  return path;
}

function retexted(node: Node, change: (text: string) => string): Node {
  if (node.kind !== 'scalar' || node.type !== 'string') return node;
  const text = change(node.text);
  return text === node.text ? node : { ...node, text, edit: 'rewrite' };
}

function renamedArgument(name: string, argument: Node, lookUp: Lookup): Node {
  const rename = (path: string): string => renamedPath(path, lookUp);
  if (name === FN.Sub) {
    const inText = (text: string): string =>
      text.replaceAll(/(?<=\$\{)[A-Za-z0-9.]+(?=\})/g, (path) =>
        child(child(argument, 1), path) ? path : rename(path),
      );
    if (argument.kind !== 'list') return retexted(argument, inText);
    return mapChildren(argument, (item, at) => (at === 0 ? retexted(item, inText) : withGeneratedIds(item, lookUp)));
  }
  if (argument.kind !== 'list') return retexted(argument, rename);
  const steps = argument.items.map(textOf);
  const path = steps.join('.');
  if (steps.includes(undefined) || rename(path) === path) return argument;
  return listNode(rename(path).split('.').map(stringNode));
}

export function withGeneratedIds(node: Node, lookUp: Lookup): Node {
  const found = callOf(node);
  if (!found || !REFERRING.includes(found.name)) return mapChildren(node, (inner) => withGeneratedIds(inner, lookUp));
  const argument = renamedArgument(found.name, found.argument, lookUp);
  return argument === found.argument ? node : { ...withEntry(found.node, found.name, argument), edit: 'rewrite' };
}

/** A connector gives way to what it made, which goes to the end of the list. */
export function withGeneratedDependencies(
  resource: Node,
  lookUp: Lookup,
  grantsOf: (id: string) => readonly string[] | undefined,
): Node {
  const written = child(resource, 'DependsOn');
  if (!written || resource.kind !== 'map') return resource;
  const rename = (item: Node): Node => retexted(item, (id) => lookUp(id) ?? id);
  const given = written.kind === 'list' ? mapChildren(written, rename) : rename(written);
  const items = oneOrMany(given);
  const grants = items.flatMap((item) => grantsOf(textOf(item) ?? '') ?? []);
  if (grants.length === 0) return given === written ? resource : withEntry(resource, 'DependsOn', given);
  const others = items.filter((item) => !grantsOf(textOf(item) ?? ''));
  const added = grants.filter((id) => !others.some((item) => textOf(item) === id));
  return withEntry(resource, 'DependsOn', listNode([...others, ...added.map(stringNode)]));
}
