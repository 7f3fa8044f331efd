// What a service refuses when a resource is created, though the schemas and AWS's validator let it pass.
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import type { RuleSource } from '../../query/sources.ts';

/** A route starts at `Properties`, unless it starts with one of these. */
export const ATTRIBUTE_ROUTE = /^(?:Metadata|CreationPolicy|UpdatePolicy)\./;

export interface Row {
  /** The parts that it holds for, as dotted routes apart by spaces. `*` is each item, and `**` alone is each call. */
  readonly each?: string;
  /** The property to point at, from that part. */
  readonly on: string;
  /** What the service demands. */
  readonly says: string;
  readonly source: RuleSource;
}

/** `it` is the part that `each` names. A rule that reads an unknown says nothing. */
export interface Rule extends Row {
  /** Whether it is broken. A text says how, in a sentence. `region` is empty unless the user gave one. */
  readonly when: (it: Settings, self: Located, region?: string) => boolean | string | undefined;
  /** It may deploy all the same, so it is a warning. */
  readonly isDoubtful?: true;
  /** The rule of AWS's validator that finds the plainest cases of it, at another place. */
  readonly extends?: `aws-${string}`;
}

export interface OrderRule extends Row {
  /** The resources of which one has to be complete first. Nothing where the rule does not apply. */
  readonly needs: (it: Settings, self: Located) => readonly Located[] | undefined;
  /** Each of them has to be complete. */
  readonly needsAll?: true;
  /** The error where there is no such resource. Without it, that is no fault. */
  readonly ifNone?: string;
  /** Whether something out of sight may serve in its place, which makes `ifNone` a warning. */
  readonly mayDoWithout?: (it: Settings, self: Located) => boolean;
  /** The types that take so long that the race is lost when only the needed resource waits for one. */
  readonly losesTo?: RegExp;
}

/** By type. Several types that share their rows are apart by spaces, and `*` is every service's types. */
export type Table<Kind extends Row> = Readonly<Record<string, readonly Kind[]>>;

export interface Service {
  /** A resource needs another to exist, which it does not name. */
  readonly order?: Table<OrderRule>;
  /** Linked resources have to fit. */
  readonly agreement?: Table<Rule>;
  /** The properties of one resource have to fit. */
  readonly inside?: Table<Rule>;
}
