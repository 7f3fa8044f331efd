// What can be told only once the values are in: the names of exports, snapshots, and the partition of each ARN.
import { disclose } from '../findings/disclose.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, nodeAt, type Node } from '../document/tree/tree.ts';
import { partitionOf } from '../parameters/regions.ts';
import { isUnknown } from '../resolve/context.ts';
import { fingerprint, piecesOf } from '../resolve/normal-form.ts';
import { usesOf } from '../resolve/uses.ts';
import { isCustom, resourcesOf, typeNameOf, WITH_SNAPSHOTS } from '../resource-types/resources.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { allAt, leavesIn, plainEntries } from '../query/walk.ts';
import type { Spot } from '../query/site.ts';

/** The keys under which AWS acts on an ARN. Anywhere else it may be data that is only passed on. */
const TAKES_ARN =
  /Arn|ARN|^(?:Not)?(?:Resource|Principal)s?$|Role$|Boundary$|^(?:Layers|Topics|Uri|ServiceToken)$|KeyId$/;

function checkExports(root: Node): PathFinding[] {
  const taken = new Map<string, string>();
  return plainEntries(root, 'Outputs').flatMap(([id, output]): PathFinding[] => {
    const name = nodeAt(output, ['Export', 'Name']);
    if (!name || (name.kind !== 'scalar' && !isUnknown(name))) return [];
    const path = ['Outputs', id, 'Export', 'Name'];
    const literal = piecesOf(name)
      .filter((piece) => typeof piece === 'string')
      .join('');
    if (textOf(name) === '' || /[^A-Za-z\d:-]/.test(literal.replaceAll(/\{\{resolve:[^{}]*\}\}/g, ''))) {
      const message = `The name of an export takes letters, digits, colons and hyphens, so it cannot be ${disclose(name)}.`;
      return [{ severity: 'error', code: 'invalid-output', message, path }];
    }
    // Two outputs under undecided conditions are usually alternatives.
    const key = `${textOf(child(output, 'Condition'))} ${fingerprint(name)}`;
    const other = taken.get(key);
    if (other === undefined) taken.set(key, id);
    const message = `${other} already exports the name ${disclose(name)}.`;
    return other === undefined ? [] : [{ severity: 'error', code: 'invalid-output', message, path }];
  });
}

function checkRetention(root: Node): PathFinding[] {
  const policies = ['DeletionPolicy', 'UpdateReplacePolicy'].flatMap((key) =>
    allAt({ node: root, path: [] }, `Resources.*.${key}`),
  );
  return policies.flatMap(({ node, path }): PathFinding[] => {
    const type = typeNameOf(nodeAt(root, path.slice(0, 2)));
    const resource = usesOf(node).find(({ kind, name }) => kind === 'name' && resourcesOf(root).has(name));
    const lacksSnapshots = textOf(node) === 'Snapshot' && !WITH_SNAPSHOTS.has(type) && type.startsWith('AWS::');
    const message = resource
      ? `${path[2]} cannot depend on the resource ${resource.name}.`
      : `${path[2]} cannot be Snapshot, because ${type} has no snapshots.`;
    return resource || lacksSnapshots ? [{ severity: 'error', code: 'invalid-resource', message, path }] : [];
  });
}

function foreignArns(from: Spot, region: string): PathFinding[] {
  return leavesIn(from).flatMap(({ node, path }): PathFinding[] => {
    const [start] = piecesOf(node);
    const written = typeof start === 'string' ? /^arn:(aws[a-z-]*):/.exec(start)?.[1] : undefined;
    const { name } = partitionOf(region);
    if (written === undefined || written === name) return [];
    const isActedOn = path.slice(3).some((step) => TAKES_ARN.test(String(step))) && !path.includes('Condition');
    const message = `${disclose(node)} is in the partition ${written}, but ${region} is in ${name}. Use \${AWS::Partition}.`;
    return [{ severity: isActedOn ? 'error' : 'warning', code: 'wrong-partition', message, path }];
  });
}

function checkPartitions(root: Node, region: string): PathFinding[] {
  return plainEntries(root, 'Resources').flatMap(([id, resource]) => {
    const node = child(resource, 'Properties');
    return node && !isCustom(typeNameOf(resource))
      ? foreignArns({ node, path: ['Resources', id, 'Properties'] }, region)
      : [];
  });
}

export const checkResolvedEntries = ({ root, region }: CheckInput): CheckReport => ({
  findings: [...checkExports(root), ...checkRetention(root), ...(region ? checkPartitions(root, region) : [])],
});
