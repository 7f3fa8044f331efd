// The forecast as plain data: it crosses the worker boundary, and `impact --json` prints most of it.
import type { Place, Problem } from '../document/problem.ts';

/** Worst first. */
export const VERDICTS = ['refused', 'remove', 'replace', 'conditional', 'interrupt', 'modify', 'add'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isAtLeast = (verdict: Verdict, threshold: Verdict): boolean =>
  VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(threshold);

/** `unlikely` rests on an ARN or id that a change in place normally keeps; a change set lists it all the same. */
export type Certainty = 'certain' | 'possible' | 'unlikely';

/** One step from a change back to its cause. */
export interface Link {
  readonly kind:
    | 'resource'
    | 'output'
    | 'parameter'
    | 'skipped'
    | 'condition'
    | 'mapping'
    | 'field'
    | 'pseudo'
    | 'patch'
    | 'template';
  readonly name: string;
  readonly detail: string;
  /** Absent for what only the baseline has. */
  readonly place?: Place | undefined;
}

export interface Reason {
  /** A dotted path in the resource, such as `Properties.Tags[0].Value`; empty for the resource as a whole. */
  readonly property: string;
  readonly verdict: Verdict;
  readonly certainty: Certainty;
  readonly message: string;
  /** On one line, shortened, and masked where it holds a `NoEcho` value. Absent where there is no value. */
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  /** Nearest first. */
  readonly chain: readonly Link[];
}

export interface Flag {
  readonly code:
    | 'data-loss'
    | 'data-kept'
    | 'type-changed'
    | 'name-kept'
    | 'likely-rename'
    | 'policy-weakened'
    | 'security'
    | 'export-changed'
    | 'export-removed';
  readonly message: string;
}

export interface Remedy {
  readonly title: string;
  /** The text of a patch file. */
  readonly patch: string;
}

export interface ResourceImpact {
  /** The logical id, after those of the stacks around it: `Network/Vpc`. */
  readonly id: string;
  readonly type: string;
  readonly verdict: Verdict;
  readonly certainty: Certainty;
  readonly dataLoss: boolean;
  /** Worst first. */
  readonly reasons: readonly Reason[];
  readonly flags: readonly Flag[];
  readonly retain?: Remedy | undefined;
  readonly place?: Place | undefined;
}

export interface NestedStack {
  readonly id: string;
  /** The end of its `TemplateURL`; empty when that is not known. */
  readonly wanted: string;
  /** The template that it was matched with. */
  readonly file?: string | undefined;
  /** Why the forecast does not look inside it. */
  readonly notChecked?: string | undefined;
}

export interface Forecast {
  /** Worst first, without unchanged ones. */
  readonly resources: readonly ResourceImpact[];
  readonly unchanged: number;
  /** What concerns no single resource: exports. */
  readonly flags: readonly Flag[];
  readonly stacks: readonly NestedStack[];
  /** What the forecast had to assume or leave out. */
  readonly notes: readonly string[];
  readonly problems: readonly Problem[];
  /** By field: the stateful resources that a change to it would replace, whatever the baseline. */
  readonly replacedByField: readonly (readonly [field: string, ids: readonly string[]])[];
}

export interface GraphNode {
  readonly id: string;
  readonly type: string;
  readonly verdict?: Verdict | undefined;
  readonly switchedOff: boolean;
  readonly place?: Place | undefined;
}

export interface GraphEdge {
  /** The resource that refers to `to`, or the stack that holds it. */
  readonly from: string;
  readonly to: string;
  readonly kind: 'reference' | 'depends-on' | 'contains';
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}
