import type { Dialect } from '../document/tree/dialect.ts';
import type { Finding, NotChecked } from '../findings/problem.ts';
import type { Node, Path, SourceFile } from '../document/tree/tree.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { Survey } from '../query/site.ts';
import type { PolicyRunner } from './policies/model.ts';
import type { RecentResults } from './recent.ts';
import type { ValidatorMemory } from './validator-memory.ts';

/** A finding at a path of a template, before it is known who wrote what stands there. */
export interface PathFinding extends Pick<
  Finding,
  'severity' | 'code' | 'message' | 'span' | 'fix' | 'patch' | 'fields'
> {
  /** From the root of the template. Empty where `span` alone gives the place. */
  readonly path: Path;
  /** It is about the last key of the path, and not its value. */
  readonly onKey?: boolean;
  /** The property that is missing at the path. */
  readonly missing?: string | undefined;
  /** The properties of the map at the path that it is about. */
  readonly names?: readonly string[] | undefined;
  /** What was probably meant in place of the key or value. It becomes the fix, where there is no other. */
  readonly meant?: string | undefined;
}

export interface CheckOptions {
  /** Adds the rules between resources, AWS's validator and the policies. */
  readonly thorough: boolean;
  /** Without it, policies are listed as not checked. */
  readonly runPolicies?: PolicyRunner | undefined;
  readonly recent?: RecentResults | undefined;
  /** By id: the stacks that it imports from. */
  readonly neighbours?: ReadonlyMap<string, Stack> | undefined;
  /** Leaves some checks out. */
  readonly runs?: (check: Check) => boolean;
  readonly validator?: ValidatorMemory | undefined;
}

/** What a check is given: one stack, root or nested. */
export interface CheckInput {
  readonly stack: Stack;
  /** Its resolved template, with all that is generated. */
  readonly root: Node;
  readonly dialect: Dialect;
  /** Its resources with those of the other stacks of its rendering, and of the stacks that these import from. */
  readonly survey: () => Survey;
  /** Empty when the user gave none, so that nothing is held against a region that was only assumed. */
  readonly region: string;
  readonly policies: readonly SourceFile[];
  readonly runPolicies: PolicyRunner | undefined;
  readonly recent: RecentResults;
  readonly validator: ValidatorMemory;
  /** What the checks before this one found. */
  readonly known: readonly PathFinding[];
}

export interface CheckReport {
  readonly findings: readonly PathFinding[];
  readonly notChecked?: readonly NotChecked[];
}

export interface Check {
  /** What it looks at, as in "… could not be checked". */
  readonly name: string;
  /** Only a quick one runs on a keystroke. A slow one may take seconds. */
  readonly pace: 'quick' | 'thorough' | 'slow';
  /** The tree in which the paths of its findings lie: before or after the values are put in. */
  readonly reads: 'written' | 'resolved';
  /** What AWS would say is uncertain under a macro, and is silenced by a `raw` patch. A team's rules hold regardless. */
  readonly speaksFor: 'aws' | 'team';
  /** Is called for every stack of a rendering, before any check runs. */
  readonly start?: (input: CheckInput) => void;
  readonly run: (input: CheckInput) => CheckReport | Promise<CheckReport>;
}

export interface Checked {
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
}
