import { distance } from 'fastest-levenshtein';
import type { Code } from './codes/index.ts';
import type { Path, Span } from './tree.ts';

export type Severity = 'error' | 'warning' | 'info';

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
  /** The form fields at which to show it. */
  readonly fields?: readonly string[] | undefined;
  readonly origin?: Origin | undefined;
  readonly subject?: Subject | undefined;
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

export interface Problem extends Place {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  readonly brief?: string | undefined;
  readonly fix?: (Place & { readonly title: string; readonly text: string }) | undefined;
  readonly fields?: readonly string[] | undefined;
  readonly origin?: Origin | undefined;
  readonly subject?: Subject | undefined;
}

/** Something that a result does not cover. Every headline counts these. */
export interface NotChecked {
  readonly code:
    | 'nested-stack'
    | 'macro'
    | 'include'
    | 'sam'
    | 'limit'
    | 'validator'
    | 'resource-type'
    | 'policy'
    | 'values'
    | 'broken';
  /** What was not looked at: the path of a nested stack or resource (`Network/Vpc`), a macro, a rule. */
  readonly id: string;
  readonly reason: string;
  readonly place?: Place | undefined;
}

const finding =
  (severity: Severity) =>
  (code: Code, message: string, span?: Span, more?: Pick<Finding, 'fix' | 'fields'>): Finding => ({
    severity,
    code,
    message,
    span,
    ...more,
  });

export const error = finding('error');
export const warning = finding('warning');
export const info = finding('info');

export const isError = (problem: { readonly severity: Severity }): boolean => problem.severity === 'error';

const RANK = { error: 0, warning: 1, info: 2 };

export const worstFirst = <Item extends { readonly severity: Severity }>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);

/** The candidate that `name` is most likely a misspelling of. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase().slice(0, 255);
  let best: string | undefined;
  let bestCost = Math.max(2, Math.ceil(wanted.length * 0.4)) + 1;
  for (const candidate of candidates) {
    const other = candidate.toLowerCase().slice(0, 255);
    const contained = wanted.length > 3 && other.length > 3 && (other.includes(wanted) || wanted.includes(other));
    const edits = distance(wanted, other);
    const cost = contained ? Math.min(edits, 2 + edits / 256) : edits;
    if (cost < bestCost && cost < Math.max(wanted.length, other.length)) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const match = nearest(name, candidates);
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

/** Shortens user text for a message. */
export const excerpt = (text: string, length = 80): string =>
  (text.length > length ? `${text.slice(0, length - 1)}…` : text).replaceAll(/\r?\n/g, '⏎');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
