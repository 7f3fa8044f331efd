import type { Code } from './codes/index.ts';
import type { Severity } from './codes/entry.ts';
import type { GapCode } from './codes/not-checked.ts';
import type { Path, Span } from '../document/tree/tree.ts';

export type { Severity };

/** Whether the user's patches or values caused a resource finding, or the template already had it. */
export type Origin = 'user' | 'template';

export interface Fix {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
}

/** The part of a template that a finding of the checks is about. */
export interface Subject {
  /** The prefix of the nested stack, such as `Network/`; empty for the root. */
  readonly stack: string;
  /** For a property that is missing, it ends in that property. */
  readonly path: Path;
  /** The properties that a rule about several names. */
  readonly names?: readonly string[];
}

/** Other values than the present ones, which a form allows. */
export interface ChoiceOfValues {
  readonly values: Readonly<Record<string, string>>;
  /** The fields that need some value of the user's own. */
  readonly toFill: readonly string[];
  readonly region?: string;
}

/** What a stage reports. `locate` turns it into a `Problem` once, at the end. */
export interface Finding {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  /** The message without the field's name, for showing at the field. */
  readonly brief?: string | undefined;
  readonly span?: Span | undefined;
  /** For what stands in a file that is no longer at hand, such as a value's line in a parameter file. It wins over `span`. */
  readonly place?: Place | undefined;
  readonly fix?: Fix | undefined;
  /** Operations that mend it, as the text of a patch file. */
  readonly patch?: { readonly title: string; readonly text: string } | undefined;
  /** A setting that may mend it once it is turned on. */
  readonly setting?: 'expand' | undefined;
  /** The form fields at which to show it. */
  readonly fields?: readonly string[] | undefined;
  /** Those of them that are empty, and that a rule demands a value of. */
  readonly needs?: readonly string[] | undefined;
  /** It rests on the region, which may only be assumed. */
  readonly readsRegion?: true;
  /** It shows only with these values. */
  readonly choice?: ChoiceOfValues | undefined;
  readonly origin?: Origin | undefined;
  /** The checks found it, so the live result lacks it. */
  readonly isFromChecks?: true;
  readonly subject?: Subject | undefined;
  /** The nested stacks that have it, each by its path of logical ids (`Network/Vpc`). Absent for the root's own. */
  readonly nestedIn?: readonly string[] | undefined;
}

/** Lines and columns count from 1. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Place {
  readonly file: string;
  readonly range: Range;
}

export interface Problem extends Place, Omit<Finding, 'span' | 'place' | 'fix'> {
  readonly fix?: (Place & Omit<Fix, 'span'>) | undefined;
}

/** Something that a result does not cover. Every headline counts these. */
export interface NotChecked {
  readonly code: GapCode;
  /** What was not looked at: the path of a nested stack or resource (`Network/Vpc`), a macro, a rule. */
  readonly id: string;
  readonly reason: string;
  /** The URL of a template that has no local copy. It is listed once, whatever nests it. */
  readonly address?: string | undefined;
  readonly place?: Place | undefined;
}

const finding =
  <Allowed extends Code>(severity: Severity) =>
  (code: Allowed, message: string, span?: Span, more?: Pick<Finding, 'fix' | 'fields' | 'setting'>): Finding => ({
    severity,
    code,
    message,
    span,
    ...more,
  });

/** Only for a code that the registry lists as an error. */
export const error = finding<Code<'error'>>('error');
export const warning = finding('warning');
export const info = finding('info');

export const isError = (problem: { readonly severity: Severity }): boolean => problem.severity === 'error';

const RANK = { error: 0, warning: 1, info: 2 };

export const worstFirst = <Item extends { readonly severity: Severity }>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
