// Values, paths and resources as reasons show them.
import { remembered } from '../base/remembered.ts';
import { disclose, MASK } from '../findings/disclose.ts';
import { placeOf } from '../findings/locate.ts';
import { printInline } from '../document/print/print.ts';
import type { Place } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { child, keySpan, type Path, type Span } from '../document/tree/tree.ts';
import { formatDotted } from '../patch/language/path.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { ResourceOutcome } from '../resolve/model.ts';
import { constructPathOf } from '../resource-types/resources.ts';
import type { Difference } from './differences.ts';
import { lineDiff } from './line-diff.ts';
import type { Reason } from './model.ts';

const SHOWN = 160;
const CONTEXT = 40;

export const placeAt = ({ layout }: Pick<Stack, 'layout'>, span: Span | undefined): Place | undefined =>
  span && placeOf(span, layout);

export function placeOfEntry(stack: Stack, section: string, name: string): Place | undefined {
  const entries = child(stack.template, section);
  return child(entries, name) && placeAt(stack, keySpan(entries, name));
}

export const placeOfResource = (stack: Stack, { id, node }: ResourceOutcome): Place | undefined =>
  placeOfEntry(stack, 'Resources', id) ?? placeAt(stack, node.source);

/** What a person calls a resource. */
export const nameOf = ({ prefix }: Stack, { id, node }: ResourceOutcome): string =>
  constructPathOf(node) ?? prefix + id;

/** What a resource's row says of which one it is. */
export function subjectOf(stack: Stack, resource: ResourceOutcome) {
  const { id, type } = resource;
  return { id: stack.prefix + id, name: nameOf(stack, resource), generatedBy: stack.generatedBy.get(id), type };
}

export const describePath = (path: Path): string =>
  formatDotted(path.map((step) => ({ kind: typeof step === 'number' ? 'index' : 'name', name: String(step) })));

export const describeText = (text: string | undefined, secret = false): string =>
  text === undefined ? 'no value' : disclose({ text, secret }, { length: 80 });

export const describeChange = (before: string | undefined, after: string | undefined, secret = false): string =>
  `changes from ${describeText(before, secret)} to ${describeText(after, secret)}`;

export type Shown = Pick<Reason, 'before' | 'after' | 'diff'>;

function show({ before, after, secret }: Difference): Shown {
  const [old, next] = [before, after].map((node) => node && (secret ? MASK : printInline(node)));
  const isLong = [old, next].some((text = '') => text.length > SHOWN || /\n|\\n/.test(text));
  let start = 0;
  if (old && next && Math.max(old.length, next.length) > SHOWN)
    while (start < old.length && old[start] === next[start]) start++;
  const shown = (text: string): string => excerpt(start > CONTEXT ? `…${text.slice(start - CONTEXT)}` : text, SHOWN);
  return {
    ...(old !== undefined && { before: shown(old) }),
    ...(next !== undefined && { after: shown(next) }),
    ...(isLong && { diff: lineDiff(before, after) }),
  };
}

/** Both values on a line each, from where they start to differ, and for long ones a line diff. */
export const describeDifference = remembered(show);
