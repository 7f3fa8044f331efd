// Calls that only pass on what is written somewhere else.
import { argumentOf, callNode, callOf, FN, getAttList } from '../document/tree/functions.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, itemsOf, listNode, nodeAt, stringNode, type Node, type Path } from '../document/tree/tree.ts';
import { readParameter } from '../parameters/parameter.ts';
import { piecesOf } from '../resolve/normal-form.ts';
import { lookUp } from './across-surveys.ts';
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

interface Source {
  readonly scope: Scope;
  readonly path: Path;
  readonly node: Node;
}

function sourceAt(scope: Scope | undefined, path: Path): Source | undefined {
  const node = nodeAt(scope?.stack.resolution.root, path);
  return scope && node && { scope, path, node };
}

/** Where a scope gets a value from, by the name that a call reads. */
const SOURCES = {
  parameter({ stack, nestedIn }: Scope, name: string): Source | undefined {
    const path = stack.given?.values.get(name)?.path;
    return nestedIn && path && sourceAt(nestedIn.scope, [...nestedIn.path, ...path]);
  },
  attribute(scope: Scope, dotted: string): Source | undefined {
    const [id = '', section, name = ''] = dotted.split('.');
    if (section === 'Outputs') return sourceAt(scope.children.get(id), [section, name, 'Value']);
    const isStored = section === 'Value' && scope.stack.resources.get(id)?.type === 'AWS::SSM::Parameter';
    return isStored ? sourceAt(scope, ['Resources', id, 'Properties', section]) : undefined;
  },
  export: ({ stack, survey }: Scope, name: string): Source | undefined =>
    stack.inStackSet ? undefined : survey.exported(name),
};

const noteSource = lookUp('source', (survey, kind, prefix = '', name = '') => {
  const scope = survey.scopeAt(prefix);
  const found = scope && SOURCES[kind as keyof typeof SOURCES](scope, name);
  return [found?.node, found?.scope.prefix];
});

function sourceOf(site: Site, kind: keyof typeof SOURCES, name: string): Site | undefined {
  noteSource(site.scope.survey, kind, site.scope.prefix, name);
  const found = SOURCES[kind](site.scope, name);
  return found && { ...inside(site, found.node), scope: found.scope, path: found.path };
}

/** The value that a parent passes, a nested stack's output, an export, an item of one of these, or what the stack stores in SSM. */
export function handedOn(site: Site, hops = 0): Site | undefined {
  const { scope } = site;
  const call = hops < MAX_HOPS ? callOf(site.node) : undefined;
  const [first, second] = itemsOf(call?.argument);
  switch (call?.name) {
    case FN.Ref: {
      const name = textOf(call.argument) ?? '';
      const declared = scope.nestedIn && nodeAt(scope.stack.template, ['Parameters', name]);
      const parameter = declared && readParameter(name, declared);
      const given =
        parameter && !parameter.isStored && !parameter.noEcho ? sourceOf(site, 'parameter', name) : undefined;
      return given && parameter?.isList ? split(source(given, hops)) : given;
    }
    case FN.GetAtt: {
      const dotted = itemsOf(getAttList(call.argument)).map(textOf).join('.');
      return /\.(?:Outputs|Value)\b/.test(dotted) ? sourceOf(site, 'attribute', dotted) : undefined;
    }
    case FN.ImportValue:
      return sourceOf(site, 'export', textOf(call.argument) ?? '');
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
