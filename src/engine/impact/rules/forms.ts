// The forms of a rule, each named for what the update does, and the rules that several services share.
import type { RuleSource } from '../../query/sources.ts';
import type { Rule, SideEffect } from './model.ts';
import { differs, goesBack, shrinks } from './predicates.ts';
import type { Test } from './update.ts';

const form =
  (outcome: Pick<Rule, 'verdict' | 'risk' | 'kind'>) =>
  (on: string, source: RuleSource, because: string, when?: Test): Rule => ({ ...outcome, on, source, because, when });

export const modifies = form({ verdict: 'modify' });
export const interrupts = form({ verdict: 'interrupt' });
export const replaces = form({ verdict: 'replace' });
export const mayReplace = form({ verdict: 'conditional' });
/** No update of this resource gets there. */
export const refuses = form({ verdict: 'refused' });
export const mayRefuse = form({ verdict: 'conditional', risk: 'refused' });
/** It is refused, but works by way of a state in between. */
export const takesSteps = form({ verdict: 'refused', kind: 'in-steps' });
export const mayTakeSteps = form({ verdict: 'conditional', risk: 'refused', kind: 'in-steps' });
/** It is refused, but works together with another change. */
export const needs = form({ verdict: 'refused', kind: 'needs' });
export const mayNeed = form({ verdict: 'conditional', risk: 'refused', kind: 'needs' });
/** It is refused, but each of the changes works in an update of its own. */
export const oneAtATime = form({ verdict: 'refused', kind: 'one-at-a-time' });

const flag =
  (code: SideEffect['code']) =>
  (on: string, source: RuleSource, message: string, when: Test): SideEffect => ({ code, on, source, message, when });

export const losesData = flag('data-loss');
export const notDeployed = flag('not-deployed');
export const regenerates = flag('secret-regenerated');

/** Names that are apart by spaces, as paths inside one property. */
export const under = (property: string, names: string): string => names.replaceAll(/\S+/g, `${property}.$&`);

/** A version counts only within one engine. */
export const noDowngrade = (on: string, source: RuleSource = 'service'): Rule =>
  refuses(
    on,
    source,
    'A version cannot go back. Make a new resource with the older version, and move the data to it.',
    (update) => !update.changed.has('Engine') && goesBack(update, on),
  );

export const noShrinking = (on: string, source: RuleSource = 'service'): Rule =>
  refuses(
    on,
    source,
    'Storage can only grow. Make a smaller resource under a new logical id, and move the data to it.',
    shrinks,
  );

/** For a property that is fixed, though its schema has no mark. */
export const fixedForGood = (on: string, source: RuleSource = 'reference', when?: Test): Rule =>
  refuses(
    on,
    source,
    'It is fixed at creation, so the update fails. Make a new resource under a new logical id.',
    when,
  );

/** The same, where writing out the default is no change. */
export const fixed = (on: string, byDefault: string, source: RuleSource): Rule =>
  fixedForGood(on, source, (update) => differs(update, on, byDefault));
