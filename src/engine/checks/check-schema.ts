// Each resolved resource against its type's schema.
import { remembered } from '../base/remembered.ts';
import { own } from '../document/tree/plain.ts';
import type { NotChecked } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { isNull } from '../document/tree/scalars.ts';
import { child, mapNode, type Node } from '../document/tree/tree.ts';
import { loadTypes, typeNames } from '../resource-types/catalog.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { isCustom, typeNameOf } from '../resource-types/resources.ts';
import { checkProperties } from './check-properties.ts';
import { checkReferences } from './check-references.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { placeAt } from '../query/place.ts';
import { isOpen, plainEntries } from '../query/walk.ts';

const FROM_REGISTRY = /^(?!AWS::)\w+::\w+::\w+|::MODULE$/i;

const checkResource = remembered(
  (resource: Node, type: ResourceType | undefined, names: ReadonlySet<string>): readonly PathFinding[] => {
    const name = typeNameOf(resource);
    const properties = child(resource, 'Properties');
    if (isCustom(name)) {
      const lacksToken = !child(properties, 'ServiceToken') && !(properties && isOpen(properties));
      const [missing, path] = ['ServiceToken', ['Properties']];
      const message = `A custom resource needs the property ${missing}.`;
      return lacksToken ? [{ severity: 'error', code: 'missing-property', message, path, missing }] : [];
    }
    if (type) {
      const given = properties && !isNull(properties) ? properties : mapNode([]);
      const findings = given.kind === 'map' ? checkProperties(type, given) : [];
      return findings.map((finding) => ({ ...finding, path: ['Properties', ...finding.path] }));
    }
    const hasNoSchema = FROM_REGISTRY.test(name) || /^AWS::(?:Serverless::|CDK::Metadata$)/.test(name);
    if (name === '' || hasNoSchema || child(resource, 'Type')?.tag) return [];
    // The prefix that all names share must not count as likeness.
    const short = nearest(
      name.replace(/^AWS::/i, ''),
      Array.from(names, (other) => other.replace(/^AWS::/, '')),
    );
    const meant = short && names.has(`AWS::${short}`) ? `AWS::${short}` : undefined;
    const message = `There is no resource type "${excerpt(name)}".${meant ? ` Did you mean "${meant}"?` : ''}`;
    return [{ severity: 'error', code: 'unknown-type', message, path: ['Type'], meant }];
  },
);

export async function checkSchemas({ root, stack }: CheckInput): Promise<CheckReport> {
  const resources = plainEntries(root, 'Resources');
  const [types, names] = await Promise.all([
    loadTypes(resources.map(([, resource]) => typeNameOf(resource))),
    typeNames(),
  ]);
  const inResources = resources.flatMap(([id, resource]) => {
    const findings = checkResource(resource, types.get(typeNameOf(resource)), names);
    // SAM itself sets a read-only property here and there, and AWS lets it.
    const isSams = ({ onKey, path }: PathFinding): boolean =>
      Boolean(
        onKey && stack.generatedBy.has(id) && own(types.get(typeNameOf(resource))?.attributes ?? {}, String(path[1])),
      );
    return findings
      .filter((finding) => !isSams(finding))
      .map((finding) => ({ ...finding, path: ['Resources', id, ...finding.path] }));
  });
  const notChecked = resources.flatMap(([id, resource]): NotChecked[] => {
    const name = typeNameOf(resource);
    if (types.has(name) || isCustom(name) || !FROM_REGISTRY.test(name)) return [];
    const reason = `${excerpt(name)} is a module or a third party's type, whose schema is not at hand.`;
    return [{ code: 'resource-type', id: stack.prefix + id, reason, place: placeAt(stack, ['Resources', id, 'Type']) }];
  });
  return { findings: [...inResources, ...checkReferences(root, types)], notChecked };
}
