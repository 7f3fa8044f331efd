import { plural } from '../../engine/helpers.ts';
import { headlineOf, type Headline } from '../problems/headline.ts';
import type { Totals } from '../state/totals.ts';

interface Scope {
  readonly stacks: number;
  readonly templates: number;
  /** Files that look like inputs, and could not be read. */
  readonly unread: number;
  readonly isPending: boolean;
}

/** `2 errors in 41 stacks and 12 templates · 3 accepted · 1 not checked` */
export function projectHeadline(
  { problems, notChecked: gaps, accepted }: Totals,
  { stacks, templates, unread, isPending }: Scope,
): Headline {
  const { tone, found } = headlineOf(problems, gaps.length + unread, isPending);
  const scope = [stacks > 0 && plural(stacks, 'stack'), templates > 0 && plural(templates, 'template')]
    .filter(Boolean)
    .join(' and ');
  const parts = [
    tone === 'pending' ? `Checking ${scope}…` : `${found}${isPending ? ' so far' : ''} in ${scope}`,
    accepted > 0 && `${accepted} accepted`,
    gaps.length > 0 && `${gaps.length} not checked`,
    unread > 0 && `${plural(unread, 'file')} not read`,
  ];
  return { tone: unread > 0 ? 'error' : tone, text: parts.filter(Boolean).join(' · ') };
}
