// The review as plain data: it crosses the worker boundary, and `review --json` prints most of it.
import type { Accepted } from '../model/accepting.ts';
import type { ConcernCode } from '../findings/codes/concerns.ts';
import type { NotChecked, Place } from '../findings/problem.ts';
import type { Step } from '../document/tree/tree.ts';
import type { AccessLevel } from '../resource-types/iam-model.ts';

export type { ConcernCode };

export const GRANT_KINDS = ['identity', 'trust', 'resource', 'network'] as const;
export type GrantKind = (typeof GRANT_KINDS)[number];

/** A field, condition, mapping, patch or transform that had a part in something. */
export interface Influence extends Pick<Step, 'name' | 'detail'> {
  /** A `parameter` is one of a nested stack, which has no field. */
  readonly kind: Step['kind'] | 'parameter';
  readonly place?: Place | undefined;
}

/** Where something is written, and what made it as it is. */
export interface Explained {
  readonly place?: Place | undefined;
  /** Nearest first. Its fields are those of the root's form, also for what is in a nested stack. */
  readonly chain: readonly Influence[];
}

/** Values by key by operator, as in IAM. */
export type GrantCondition = Readonly<Record<string, Readonly<Record<string, string | readonly string[]>>>>;

/** In a grant's lists, goes before each exception of a `NotAction`, `NotResource` or `NotPrincipal`. */
export const EXCEPT = 'NOT ';

/** In the three lists an unknown is `${Id.Arn}`. */
export interface Grant extends Explained {
  /** The resource that declares it: `Network/Role`. */
  readonly resource: string;
  readonly kind: GrantKind;
  readonly effect: 'Allow' | 'Deny';
  readonly principals: readonly string[];
  /** For a network rule: `tcp/22`, `udp/1000-2000`, `all`. */
  readonly actions: readonly string[];
  readonly on: readonly string[];
  readonly condition?: GrantCondition | undefined;
  /** The name of an inline policy, or the ARN of an attached one. */
  readonly policy?: string | undefined;
  /** It is part of a permissions boundary, which limits other grants and gives nothing itself. */
  readonly boundary?: true | undefined;
  /** Its policy could not be read, so `actions` only names that policy. */
  readonly unread?: true | undefined;
  readonly direction?: 'in' | 'out' | undefined;
  /** The undecided conditions that it rests on: `IsProd`, `not IsProd`. */
  readonly when?: readonly string[] | undefined;
  /** What the other keys do not say, as a sentence. */
  readonly note?: string | undefined;
}

export interface Concern extends Explained {
  readonly code: ConcernCode;
  /** A resource's id, or the name of a macro that the template as a whole uses. */
  readonly resource: string;
  readonly message: string;
  /** The message without the names of resources, so it is equal wherever one cause is at work, in any stack. */
  readonly cause: string;
  /** Otherwise it rests on an unknown value, and the message says "may". */
  readonly certain: boolean;
  /** The grants that raise it, by their index in the review. */
  readonly grants: readonly number[];
}

/** What becomes of a resource's data when its stack is deleted. */
export type Retention = 'deleted' | 'snapshot' | 'retained' | 'unknown';

export interface ReviewedResource extends Explained {
  readonly id: string;
  readonly type: string;
  /** What the CDK calls it. */
  readonly constructPath?: string | undefined;
  /** `S3` for `AWS::S3::Bucket`. */
  readonly service: string;
  readonly state: 'created' | 'undecided' | 'left-out';
  readonly condition?: string | undefined;
  /** The SAM resource that made it. */
  readonly generatedBy?: string | undefined;
  /** Only on what holds data. */
  readonly data?: Retention | undefined;
}

/** An import or an export. */
export interface SharedValue {
  readonly name: string;
  readonly place?: Place | undefined;
}

export interface Capability {
  readonly name: 'CAPABILITY_IAM' | 'CAPABILITY_NAMED_IAM' | 'CAPABILITY_AUTO_EXPAND';
  /** The resources or transforms that need it. */
  readonly by: readonly string[];
}

export interface Review {
  /** With those that are switched off. */
  readonly resources: readonly ReviewedResource[];
  readonly imports: readonly SharedValue[];
  readonly exports: readonly SharedValue[];
  readonly capabilities: readonly Capability[];
  readonly grants: readonly Grant[];
  /** Worst first. */
  readonly concerns: readonly Concern[];
  /** The open settings, and the resources that give access, which are in no grant. Nothing has judged them. */
  readonly settings: readonly AccessSetting[];
  readonly notChecked: readonly NotChecked[];
  /** The concerns and gaps that the project accepts, which the lists above leave out. */
  readonly accepted?: readonly Accepted[] | undefined;
  /** How many stacks it covers, if it is that of a project. */
  readonly stacks?: number | undefined;
}

/** A property or a whole resource that bears on access, and that no rule has turned into a grant. */
export interface AccessSetting extends Explained {
  readonly resource: string;
  readonly type: string;
  /** Dotted, without indexes. Empty for a whole resource. */
  readonly property: string;
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  /** What it does, where that is known. */
  readonly note?: string | undefined;
  /** Nothing ties it to access, and nothing shows it to be harmless. */
  readonly unlabelled?: true;
}

/** A `Deny` that goes is a gain and one that comes is a loss; each has a `note` that says so. */
export interface AccessChanges {
  readonly gained: readonly Grant[];
  readonly lost: readonly Grant[];
  /** Without the changes that surely only close something. */
  readonly mayChange: readonly AccessSetting[];
  /** The changed policies that could not be read. What the stacks themselves do not cover is not repeated. */
  readonly notChecked: readonly NotChecked[];
}

export interface ServiceSummary {
  readonly prefix: string;
  readonly title: string;
  /** `total` counts all of the service's actions at that level. */
  readonly levels: readonly {
    readonly level: AccessLevel;
    readonly names: readonly string[];
    readonly total: number;
  }[];
}

/** The actions that a grant's patterns stand for. */
export interface ActionSummary {
  readonly services: readonly ServiceSummary[];
  /** The patterns that fit no action which AWS publishes. */
  readonly unmatched: readonly string[];
}
