// Calls that only pass on what is written somewhere else.
import { argumentOf, callNode, callOf, FN, getAttList } from '../document/tree/functions.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, itemsOf, listNode, nodeAt, stringNode, type Node, type Path } from '../document/tree/tree.ts';
import { readParameter } from '../parameters/parameter.ts';
import { piecesOf } from '../resolve/normal-form.ts';
import { inside, type Scope, type Site } from './site.ts';

/** Outputs and parameters can name each other in a circle. */
export const MAX_HOPS = 20;

/** A text with unknown parts, cut at its commas. */
function split(site: Site): Site {
  const items: Node[][] = [[]];
  for (const piece of piecesOf(site.node)) {
    const [first, ...rest] =
      typeof piece === 'string' ? piece.split(',').map((text) => stringNode(text.trim())) : [piece.node];
    if (first) items.at(-1)?.push(first);
    for (const next of rest) items.push([next]);
  }
  const joined = items.map((parts) => callNode(FN.Join, listNode([stringNode(''), listNode(parts)])));
  return { ...site, node: { ...listNode(joined), steps: site.node.steps } };
}

/** Only text and the ids of resources are sure to hold no comma that would make more items of them. */
const isOneItem = ({ stack }: Scope, item: Node): boolean =>
  piecesOf(item).every(
    (piece) => typeof piece === 'string' || stack.resources.has(textOf(argumentOf(piece.node, FN.Ref)) ?? ''),
  );

function source(site: Site, hops: number): Site {
  const other = handedOn(site, hops + 1);
  return other ? source(other, hops + 1) : site;
}

/** The value that a parent passes, a nested stack's output, an export, an item of one of these, or what the stack stores in SSM. */
export function handedOn(site: Site, hops = 0): Site | undefined {
  const { scope } = site;
  const call = hops < MAX_HOPS ? callOf(site.node) : undefined;
  function at(other: Scope | undefined, path: Path): Site | undefined {
    const node = nodeAt(other?.stack.resolution.root, path);
    return other && node && { ...inside(site, node), scope: other, path };
  }
  const [first, second] = itemsOf(call?.argument);
  switch (call?.name) {
    case FN.Ref: {
      const [name, parent] = [textOf(call.argument) ?? '', scope.nestedIn];
      const path = scope.stack.given?.values.get(name)?.path;
      const given = parent && path && at(parent.scope, [...parent.path, ...path]);
      const declared = given && nodeAt(scope.stack.template, ['Parameters', name]);
      const parameter = declared && readParameter(name, declared);
      if (!given || !parameter || parameter.isStored || parameter.noEcho) return undefined;
      return parameter.isList ? split(source(given, hops)) : given;
    }
    case FN.GetAtt: {
      const [id = '', section, name = ''] = itemsOf(getAttList(call.argument)).map(textOf).join('.').split('.');
      if (section === 'Outputs') return at(scope.children.get(id), [section, name, 'Value']);
      const isStored = section === 'Value' && scope.stack.resources.get(id)?.type === 'AWS::SSM::Parameter';
      return isStored ? at(scope, ['Resources', id, 'Properties', section]) : undefined;
    }
    case FN.ImportValue: {
      const exported = scope.stack.inStackSet ? undefined : scope.survey.exported(textOf(call.argument) ?? '');
      return exported && at(exported.scope, exported.path);
    }
    case FN.Split: {
      const list = second && textOf(first) === ',' ? split(source(inside(site, second), hops)) : undefined;
      return list && itemsOf(list.node).every((item) => isOneItem(list.scope, item)) ? list : undefined;
    }
    case FN.Select: {
      const list = second && source(inside(site, second), hops);
      const item = child(list?.node, Number(textOf(first)));
      return list && item && itemsOf(list.node).every((one) => isOneItem(list.scope, one))
        ? inside(list, item)
        : undefined;
    }
    default:
      return undefined;
  }
}
