// The rules that hold for every type: the keys of its policies for creation and updates, and of its tags.
import { textOf } from '../document/tree/scalars.ts';
import { child, type Node } from '../document/tree/tree.ts';
import { alone } from '../query/site.ts';
import type { Schema } from '../resource-types/model.ts';
import { isCustom, typeNameOf } from '../resource-types/resources.ts';
import { RESOURCE } from '../resource-types/template-shape.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { perResource } from './per-resource.ts';
import { allAt, isOpen } from '../query/walk.ts';
import { unknownKeys } from './unknown-keys.ts';

function checkKeys(resource: Node, route: string, { properties = {} }: Schema): PathFinding[] {
  const keys = Object.keys(properties);
  // AWS adds a kind of policy now and then, but seldom a key inside one.
  const severity = route.includes('.') ? 'error' : 'warning';
  const own = allAt(alone(resource), route)
    .filter(({ node }) => keys.length > 0 && !isOpen(node))
    .flatMap((map) => unknownKeys(map, keys, `${route} has no key`))
    .map((finding): PathFinding => ({ ...finding, severity }));
  return [
    ...own,
    ...Object.entries(properties).flatMap(([key, inner]) => checkKeys(resource, `${route}.${key}`, inner)),
  ];
}

const checkPolicyKeys = (resource: Node): PathFinding[] =>
  ['CreationPolicy', 'UpdatePolicy'].flatMap((key) =>
    child(resource, key) ? checkKeys(resource, key, RESOURCE.properties?.[key] ?? {}) : [],
  );

function checkTags(resource: Node): PathFinding[] {
  const keys = isCustom(typeNameOf(resource)) ? [] : allAt(alone(resource), 'Properties.Tags.*.Key');
  const message = 'The key of a tag cannot start with "aws:", which AWS keeps for itself.';
  return keys
    .filter(({ node }) => /^aws:/i.test(textOf(node) ?? ''))
    .map(({ path }) => ({ severity: 'error', code: 'invalid-property', message, path }));
}

const checkEach = perResource((resource) => [...checkPolicyKeys(resource), ...checkTags(resource)]);

export const checkEveryType = ({ root }: CheckInput): CheckReport => ({ findings: checkEach(root) });
