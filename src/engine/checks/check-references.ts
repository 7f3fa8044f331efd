// The calls that stay in a resolved template, against the schemas of what they read and of where they stand.
import { remembered } from '../base/remembered.ts';
import { correction } from '../findings/fix.ts';
import { disclose } from '../findings/disclose.ts';
import { own } from '../document/tree/plain.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { child, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { usesOf } from '../resolve/uses.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { propertyAt } from '../resource-types/property.ts';
import { isCustom, resourcesOf, typeNameOf, withoutBranches } from '../resource-types/resources.ts';
import type { PathFinding } from './model.ts';
import { SHAPE_NOUNS, shapeOfSchema, shapesIn } from './shapes.ts';
import { leavesIn, plainEntries } from '../query/walk.ts';
import { alone } from '../query/site.ts';

function checkAttributes(root: Node, entry: Path, types: ReadonlyMap<string, ResourceType>): PathFinding[] {
  return usesOf(nodeAt(root, entry)).flatMap(({ name, attribute, path }): PathFinding[] => {
    const type = attribute ? types.get(typeNameOf(resourcesOf(root).get(name))) : undefined;
    if (!type || !attribute || type.transform || isCustom(type.typeName) || own(type.attributes, attribute)) return [];
    const [first = ''] = attribute.split('.');
    const holder = own(type.attributes, first);
    if (first !== attribute && (first === 'Outputs' || (holder && holder.type !== 'string'))) return [];
    const names = Object.keys(type.attributes);
    const { hint: guess, fix } = correction(
      nodeAt(root, [...entry, ...path])?.source,
      attribute,
      nearest(attribute, names),
    );
    const hint = guess || (names.length > 0 ? ` It has ${excerpt(names.join(', '), 160)}.` : ' It has none.');
    // Recordings show that GetAtt can read a property of some types.
    const severity = own(type.properties, first) ? 'warning' : 'error';
    return [
      {
        severity,
        code: 'unknown-attribute',
        message: `${name} (${type.typeName}) has no attribute "${excerpt(attribute)}".${hint}`,
        path: [...entry, ...path],
        fix,
      },
    ];
  });
}

function checkShapes(
  id: string,
  resource: Node,
  types: ReadonlyMap<string, ResourceType>,
  shapeOf: ReturnType<typeof shapesIn>,
): PathFinding[] {
  const [type, properties] = [types.get(typeNameOf(resource)), child(resource, 'Properties')];
  if (!type || !properties || type.transform || isCustom(type.typeName)) return [];
  return leavesIn(alone(properties), false).flatMap(({ node, path }): PathFinding[] => {
    const route = withoutBranches(path);
    const property = propertyAt(type, route);
    const [shape, wanted] = [shapeOf(node), shapeOfSchema(property?.schema)];
    if (!shape || !wanted || shape === wanted) return [];
    const subject = typeof route.at(-1) === 'number' ? `An item of ${property?.name}` : route.at(-1);
    const message = `${subject} must be ${wanted === 'list' ? 'a list' : 'one value'}, but ${disclose(node)} is ${SHAPE_NOUNS[shape]}.`;
    const severity = route.length < path.length ? 'warning' : 'error';
    return [{ severity, code: 'wrong-type', message, path: ['Resources', id, 'Properties', ...path] }];
  });
}

/** Whether there is nothing to say of an entry, which holds while what it names is declared alike. */
const isSound = remembered((_entry: Node, _named: string, _parameters: Node | undefined) => ({ known: false }));

export function checkReferences(root: Node, types: ReadonlyMap<string, ResourceType>): PathFinding[] {
  const [resources, parameters, shapeOf] = [resourcesOf(root), child(root, 'Parameters'), shapesIn(root, types)];
  const [attributes, shapes] = [new Array<PathFinding>(), new Array<PathFinding>()];
  for (const section of ['Resources', 'Outputs'])
    for (const [id, entry] of plainEntries(root, section)) {
      const named = usesOf(entry).map(({ name }) => (resources.has(name) ? typeNameOf(resources.get(name)) : '-'));
      const sound = isSound(entry, named.join(), parameters);
      if (sound.known) continue;
      const before = attributes.length + shapes.length;
      attributes.push(...checkAttributes(root, [section, id], types));
      if (section === 'Resources') shapes.push(...checkShapes(id, entry, types, shapeOf));
      sound.known = attributes.length + shapes.length === before;
    }
  return [...attributes, ...shapes];
}
