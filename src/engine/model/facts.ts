// What the AWS CLI printed about an account, as plain data. The readers are in facts/.
import type { Json } from '../document/tree/plain.ts';
import type { Values } from './environment.ts';

/** One thing in an account. `id` is what a template calls it. */
export interface FactItem {
  readonly id: string;
  readonly name?: string | undefined;
  readonly vpc?: string | undefined;
  readonly zone?: string | undefined;
  readonly range?: string | undefined;
  /** Such as a state, or the type of a zone or of a stored parameter. */
  readonly kind?: string | undefined;
  /** A security group's own name. */
  readonly groupName?: string | undefined;
  readonly tags?: Values | undefined;
  /** Of an export or a stored parameter. A `SecureString` has none. */
  readonly value?: string | undefined;
  /** When a stored parameter last changed, in milliseconds since 1970. */
  readonly changed?: number | undefined;
  /** The stack that makes an export. */
  readonly stack?: string | undefined;
}

export type ListKind =
  | 'vpcs'
  | 'subnets'
  | 'groups'
  | 'keyPairs'
  | 'instances'
  | 'volumes'
  | 'images'
  | 'zones'
  | 'hostedZones'
  | 'networkAcls'
  | 'parameterNames'
  | 'stored'
  | 'exports';

export interface FactList {
  readonly items: readonly FactItem[];
  /** Only then is something that it lacks known to be absent. */
  readonly isComplete: boolean;
  /** A catalog published it, without the items' tags. */
  readonly lacksTags?: boolean | undefined;
  /** In ISO 8601, where that is known. */
  readonly taken?: string | undefined;
}

/** Each part comes from a call of its own, and is absent without that. */
export interface DeployedStack {
  readonly name: string;
  readonly status?: string | undefined;
  readonly isNested?: boolean | undefined;
  /** When it was last made or updated, in milliseconds since 1970. */
  readonly updated?: number | undefined;
  /** AWS said that there is no such stack. */
  readonly isAbsent?: boolean | undefined;
  /** A `NoEcho` value is `****`. */
  readonly values?: Values | undefined;
  /** By key in Parameter Store: what the last update read there. */
  readonly resolved?: Values | undefined;
  readonly outputs?: Values | undefined;
  readonly tags?: Values | undefined;
  /** The whole output of `get-template`. */
  readonly template?: string | undefined;
  /** `null` where it is known to have none. */
  readonly policy?: Json | undefined;
  /** By logical id. */
  readonly resources?: Readonly<Record<string, { readonly type: string; readonly physicalId: string }>> | undefined;
  readonly taken?: string | undefined;
}

/** What one source says about one account and region. */
export interface Facts {
  /** The folder or file, as an environment's `facts` names it. */
  readonly source: string;
  readonly account?: string | undefined;
  readonly region?: string | undefined;
  readonly taken?: string | undefined;
  readonly lists: { readonly [Kind in ListKind]?: FactList };
  readonly stacks: readonly DeployedStack[];
  /** By export: the names of the stacks that import it. */
  readonly importers: Readonly<Record<string, readonly string[]>>;
  /** The keys that Parameter Store said it does not have. */
  readonly absentKeys: readonly string[];
  /** The calls that AWS refused. */
  readonly failed: readonly string[];
}

/** By parameter type, after `AWS::`: its list, and the call that prints that. */
export const LISTED: Readonly<Record<string, readonly [ListKind, call: string]>> = {
  'EC2::VPC::Id': ['vpcs', 'ec2 describe-vpcs'],
  'EC2::Subnet::Id': ['subnets', 'ec2 describe-subnets'],
  'EC2::SecurityGroup::Id': ['groups', 'ec2 describe-security-groups'],
  'EC2::SecurityGroup::GroupName': ['groups', 'ec2 describe-security-groups'],
  'EC2::KeyPair::KeyName': ['keyPairs', 'ec2 describe-key-pairs'],
  'EC2::Instance::Id': ['instances', 'ec2 describe-instances'],
  'EC2::Volume::Id': ['volumes', 'ec2 describe-volumes'],
  'EC2::Image::Id': ['images', 'ec2 describe-images --owners self'],
  'EC2::AvailabilityZone::Name': ['zones', 'ec2 describe-availability-zones'],
  'Route53::HostedZone::Id': ['hostedZones', 'route53 list-hosted-zones'],
  'SSM::Parameter::Name': ['parameterNames', 'ssm describe-parameters'],
};

/** For a type such as `List<AWS::EC2::Subnet::Id>`. A stored value is named by its key. */
export const listedAs = (type: string): (typeof LISTED)[string] | undefined =>
  LISTED[/AWS::(\w+::[\w:]+)/.exec(type)?.[1]?.replace(/::Value$/, '::Name') ?? ''];
