// What only one resource can hold at a time. One table serves the checks and the forecast.
import type { Settings } from '../../query/settings.ts';
import type { RuleSource } from '../../query/sources.ts';
import type { Value } from '../../query/value.ts';

/** A `place` is a slot in another resource, such as a path or a port. An `attachment` is a resource that serves only one. */
export type ClaimKind = 'name' | 'priority' | 'place' | 'address' | 'attachment' | 'content';

export interface Claim {
  readonly kind: ClaimKind;
  /** What is held: dotted routes from `Properties`, apart by spaces, where `*` is each item. Empty for a type of which there is only one. */
  readonly on: string;
  /**
   * Within what it is unique: routes apart by spaces, each looked up beside the held value and then further out.
   * `A|B` is the first that is set, and `A=x` gives a default.
   */
  readonly within?: string;
  /** Absent where every resource of the type claims it. */
  readonly when?: (it: Settings) => boolean;
  /** Rows with one pool compete with each other. They list `within` in the same order. */
  readonly pool?: string;
  /** The spelling under which the service compares the texts. */
  readonly spelling?: (text: string) => string;
  /** It is a block of addresses, which clashes with any that it overlaps. */
  readonly isBlock?: true;
  /** What it really holds by way of the value, where that is known: the zone of a subnet. */
  readonly standsFor?: (it: Settings) => string | undefined;
  /** On whose behalf it is held. Those that hold it for the same one share it. */
  readonly heldFor?: (it: Settings) => Value | undefined;
  /** What is held is the present content of the resource that is named, which all properties but these make up. */
  readonly contentWithout?: readonly string[];
  /** What the service demands, where "only one" does not say it. */
  readonly says?: string;
  /** How an update gets round it, where "choose another" does not. */
  readonly wayRound?: string;
  /** Two holders may be in a template that deploys, so a check only warns, and the forecast is `conditional`. */
  readonly isDoubtful?: true;
  readonly source: RuleSource;
}

/** By type. These take the place of what the type's schema implies, so an empty list says that it claims nothing. */
export type Claims = Readonly<Record<string, readonly Claim[]>>;

const row =
  (kind: ClaimKind) =>
  (on: string, within = '', source: RuleSource = 'api'): Claim => ({ kind, on, within, source });

export const name = row('name');
export const place = row('place');
export const address = row('address');
export const attachment = row('attachment');
export const priority = row('priority');

export const onlyOne: Claim = {
  ...place(''),
  says: 'An account has one of these in a region.',
  wayRound: 'Keep the logical id, or remove the old one in an earlier update.',
};

export const lowerCase = (text: string): string => text.toLowerCase();
