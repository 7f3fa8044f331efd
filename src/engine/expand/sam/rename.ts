// Points references at the generated resources: `Worker.Alias`, `Api.Stage`, a layer's hashed id, a connector's policies.
import { mapChildren, withEntry } from '../../document/edit.ts';
import { callOf, FN } from '../../document/functions.ts';
import { sameValue } from '../../document/plain.ts';
import { textOf } from '../../document/scalars.ts';
import { child, listNode, stringNode, type Node } from '../../document/tree.ts';

const REFERRING: readonly string[] = [FN.Ref, FN.GetAtt, FN.Sub];

type Lookup = (name: string) => readonly string[] | undefined;

/** `Name`, `Name.Attribute` or `Name.Part.Attribute`, with its start replaced. */
function renamedPath(path: string, lookUp: Lookup): string {
  const steps = path.split('.');
  for (const length of steps.length > 1 ? [2, 1] : [1]) {
    const [id, ...others] = lookUp(steps.slice(0, length).join('.')) ?? [];
    if (id && others.length === 0) return [id, ...steps.slice(length)].join('.');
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

/** `isConnector` tells the names that stand for a list, which goes to the end. */
export function withGeneratedDependencies(resource: Node, lookUp: Lookup, isConnector: (id: string) => boolean): Node {
  const given = child(resource, 'DependsOn');
  if (!given || resource.kind !== 'map') return resource;
  const items = given.kind === 'list' ? given.items : [given];
  const idsOf = (item: Node): readonly string[] | undefined => lookUp(textOf(item) ?? '');
  if (!items.some(idsOf)) return resource;
  const connectors = items.filter((item) => idsOf(item) && isConnector(textOf(item) ?? ''));
  const renamed = [...items.filter((item) => !connectors.includes(item)), ...connectors].flatMap(
    (item) => idsOf(item)?.map(stringNode) ?? item,
  );
  const unique = renamed.filter((item, at) => renamed.findIndex((other) => sameValue(other, item)) === at);
  const staysSingle = given.kind !== 'list' && connectors.length === 0;
  return withEntry(resource, 'DependsOn', staysSingle ? unique[0] : listNode(unique));
}
