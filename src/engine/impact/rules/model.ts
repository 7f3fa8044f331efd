// A rule says what an update does where that depends on the values, or where AWS's schemas do not say.
import type { RuleSource } from '../../query/sources.ts';
import type { Flag, Refusal, Risk, Verdict } from '../model.ts';
import type { Test } from './update.ts';

export interface Rule {
  /** Dotted paths under `Properties`, apart by spaces, without list indexes. Each covers all inside it; `*` covers all. */
  readonly on: string;
  /** Absent where any change will do. */
  readonly when?: Test | undefined;
  readonly verdict: Exclude<Verdict, 'add' | 'remove'>;
  /** For `conditional`; a replacement unless given. */
  readonly risk?: Risk;
  /** For a refusal; `fixed` unless given. */
  readonly kind?: Extract<Refusal['kind'], 'one-at-a-time' | 'in-steps' | 'needs' | 'fixed'>;
  /** What happens and, for a refusal, the way round it. For `conditional`, what it depends on. */
  readonly because: string;
  readonly source: RuleSource;
}

/** By type. Of the rules that cover a property, the first that holds decides; without one, the schema does. */
export type Rules = Readonly<Record<string, readonly Rule[]>>;

/** What an update that succeeds does besides. */
export interface SideEffect extends Pick<Flag, 'code' | 'message'> {
  /** A dotted path under `Properties`, whose top-level property has to change. */
  readonly on: string;
  readonly when: Test;
  readonly source: RuleSource;
}

export type SideEffects = Readonly<Record<string, readonly SideEffect[]>>;
