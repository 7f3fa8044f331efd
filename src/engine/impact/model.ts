// The forecast as plain data: it crosses the worker boundary, and `impact --json` prints most of it.
import type { ClaimKind } from '../checks/claims/model.ts';
import type { NotChecked, Place, Problem } from '../findings/problem.ts';
import type { Assumption } from '../pipeline/baseline.ts';
import type { AccessChanges } from '../review/model.ts';
import type { Upgrade } from './upgrade/model.ts';

/** What an update does to one resource, worst first. `refused` is whatever AWS turns down or fails halfway. */
export const VERDICTS = ['refused', 'remove', 'replace', 'conditional', 'interrupt', 'modify', 'add'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isAtLeast = (verdict: Verdict, threshold: Verdict): boolean =>
  VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(threshold);

/** `unlikely` rests on an ARN, id or address that a change in place keeps; a change set lists it all the same. */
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
    | 'setting'
    | 'tag'
    | 'import'
    | 'patch'
    | 'template';
  readonly name: string;
  readonly detail: string;
  /** On the links at the start of a chain. */
  readonly by?: Author | undefined;
  /** Absent for what only the baseline has. */
  readonly place?: Place | undefined;
}

/** Who is behind a change: the template's author, one of the user's patches, or one of the user's values. */
export type Author = 'template' | 'patch' | 'value';

/** What a `conditional` verdict comes to if things go badly. */
export type Risk = Extract<Verdict, 'refused' | 'remove' | 'replace'>;

/** The resource or stack that is in the way. */
export interface Party {
  /** As in a forecast of its own stack. Empty for a stack as a whole. */
  readonly id: string;
  /** Only for another stack of the project. */
  readonly stack?: string | undefined;
  /** What the same change does with it. One that `lets-go` stays, and gives up what is wanted. */
  readonly fate: 'stays' | 'lets-go' | 'replaced' | 'removed' | 'retained' | 'added';
}

/** Why something is or may be refused, for a program. */
export interface Refusal {
  /**
   * - `taken`: another resource holds what it claims. `kept`: its own predecessor does.
   * - `one-at-a-time`: each of the changes works in an update of its own.
   * - `in-steps`: it works by way of a state in between.
   * - `needs`: it works together with another change.
   * - `fixed`: no update of this resource gets there.
   */
  readonly kind:
    'taken' | 'kept' | 'export-in-use' | 'stack-policy' | 'type' | 'one-at-a-time' | 'in-steps' | 'needs' | 'fixed';
  /** For `taken` and `kept`. */
  readonly claim?: ClaimKind | undefined;
  /** The holder of the claim, or each importer of the export. */
  readonly others?: readonly Party[] | undefined;
}

export interface Reason {
  /** A dotted path in the resource, such as `Properties.Tags[0].Value`; empty for the resource as a whole. */
  readonly property: string;
  readonly verdict: Verdict;
  readonly risk?: Risk | undefined;
  readonly refusal?: Refusal | undefined;
  readonly certainty: Certainty;
  readonly message: string;
  /** On one line, shortened, and masked where it holds a `NoEcho` value. Absent where there is no value. */
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  /** Of long text: the changed lines with some context, each after `-`, `+` or a space, and `…` for a gap. */
  readonly diff?: readonly string[] | undefined;
  readonly causedBy: readonly Author[];
  /** Nearest first. */
  readonly chain: readonly Link[];
}

/** What a reviewer should know beyond the verdict. */
export interface Flag {
  readonly code:
    | 'data-loss'
    | 'data-kept'
    | 'type-changed'
    | 'name-kept'
    | 'likely-rename'
    | 'policy-weakened'
    | 'not-deployed'
    | 'undone'
    | 'secret-regenerated'
    | 'deletion-protected'
    | 'security'
    | 'export-changed'
    | 'export-removed';
  /** For an export: its output, as `Outputs.VpcId`. */
  readonly id?: string;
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
  /** What a person calls it: its CDK construct path, or else its id. */
  readonly name: string;
  /** The SAM resource that it is made of. */
  readonly generatedBy?: string | undefined;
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

/** Something that the forecast does not cover. */
export interface ForecastGap extends NotChecked {
  /** What the update does to a part that was not read. Absent if it leaves that part alone. */
  readonly change?: 'added' | 'changed' | undefined;
  /** Of the resource that `id` names. */
  readonly type?: string | undefined;
}

export interface Forecast extends Upgrade {
  /** Otherwise one side cannot be read: `problems` says why, and no resource is listed. */
  readonly isCompared: boolean;
  /** Its name, region or account changes, so it is made anew and the old one is left behind. */
  readonly isNewStack: boolean;
  /** Worst first, without unchanged ones. */
  readonly resources: readonly ResourceImpact[];
  readonly unchanged: number;
  /** What concerns no single resource: exports. */
  readonly flags: readonly Flag[];
  readonly stacks: readonly NestedStack[];
  /** What the forecast had to assume. */
  readonly notes: readonly string[];
  readonly notChecked: readonly ForecastGap[];
  /** What it took for granted, for the headline. `notes` has the details. */
  readonly assumed: readonly (Assumption['kind'] | 'code')[];
  readonly access: Omit<AccessChanges, 'notChecked'>;
  readonly problems: readonly Problem[];
  /** By field: the stateful resources that a change to it would replace, whatever the baseline. */
  readonly replacedByField: readonly (readonly [field: string, ids: readonly string[]])[];
}

/** One stack of a project in one environment. */
export interface StackForecast {
  readonly stack: string;
  readonly environment: string;
  /** Absent for a stack that both sides have. */
  readonly presence?: 'added' | 'removed' | undefined;
  readonly forecast: Forecast;
}

export interface GraphNode {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly verdict?: Verdict | undefined;
  readonly switchedOff: boolean;
  readonly place?: Place | undefined;
}

export interface GraphEdge {
  /** The resource that refers to `to`, the stack that holds it, or the stack that imports from it. */
  readonly from: string;
  readonly to: string;
  readonly kind: 'reference' | 'depends-on' | 'contains' | 'import';
  /** What is imported. */
  readonly label?: string;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}
