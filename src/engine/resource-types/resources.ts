// Small facts about the resources of a template.
import { textOf } from '../document/tree/scalars.ts';
import { child, entriesOf, nodeAt, oneOrMany, type Node, type Path } from '../document/tree/tree.ts';
import { knownText } from '../resolve/context.ts';
import { choiceOf } from '../resolve/uses.ts';
import type { ResourceType } from './model.ts';

export const resourcesOf = (root: Node | undefined): ReadonlyMap<string, Node> => entriesOf(child(root, 'Resources'));

export const typeNameOf = (resource: Node | undefined): string => textOf(child(resource, 'Type')) ?? '';

/** The ids that its `DependsOn` names. */
export const dependenciesOf = (resource: Node | undefined): string[] =>
  oneOrMany(child(resource, 'DependsOn')).flatMap((item) => knownText(item) ?? []);

/** Of a CDK resource, without the stack in front and the `Resource` that most paths end in. */
export function constructPathOf(resource: Node | undefined): string | undefined {
  const path = textOf(nodeAt(resource, ['Metadata', 'aws:cdk:path']));
  return path?.replace(/^[^/]*\/(?=.)/, '').replace(/(?<=.)\/(?:Resource|Default)$/, '') || undefined;
}

/** Takes any property and returns any attribute. */
export const isCustom = (typeName: string): boolean =>
  typeName === 'AWS::CloudFormation::CustomResource' || typeName.startsWith('Custom::');

/** The path that a value has once the `If`s above it are decided. */
export function withoutBranches(path: Path): Path {
  const at = path.findIndex((step, index) => step === 'Fn::If' && /^[12]$/.test(String(path[index + 1])));
  return at < 0 ? path : withoutBranches(path.toSpliced(at, 2));
}

export const WITH_SNAPSHOTS: ReadonlySet<string> = new Set([
  'AWS::DocDB::DBCluster',
  'AWS::EC2::Volume',
  'AWS::ElastiCache::CacheCluster',
  'AWS::ElastiCache::ReplicationGroup',
  'AWS::Neptune::DBCluster',
  'AWS::RDS::DBCluster',
  'AWS::RDS::DBInstance',
  'AWS::Redshift::Cluster',
]);

/** An instance of a database cluster holds no data of its own. Behind an undecided `If` it may be none. */
function isClusterMember(resource: Node): boolean {
  const cluster = nodeAt(resource, ['Properties', 'DBClusterIdentifier']);
  return typeNameOf(resource) === 'AWS::RDS::DBInstance' && cluster !== undefined && !choiceOf(cluster);
}

/** Whether data is lost with a resolved resource. */
export const holdsData = (type: Pick<ResourceType, 'stateful'> | undefined, resource: Node): boolean =>
  type?.stateful === true && !isClusterMember(resource);
