// Values and paths as reasons show them.
import { excerpt } from '../document/problem.ts';
import { printInline } from '../document/print.ts';
import type { Path } from '../document/tree.ts';
import { formatDotted } from '../patch/path.ts';
import type { Difference } from './differences.ts';

export const MASK = '****';

const SHOWN = 160;
const CONTEXT = 40;

export const describePath = (path: Path): string =>
  formatDotted(path.map((step) => ({ kind: typeof step === 'number' ? 'index' : 'name', name: String(step) })));

/** Both values; of a long text such as user data, the part where they start to differ. */
export function describeDifference({ before, after, secret }: Difference): { before?: string; after?: string } {
  const [old, next] = [before, after].map((node) => node && (secret ? MASK : printInline(node)));
  let start = 0;
  if (old && next && Math.max(old.length, next.length) > SHOWN)
    while (start < old.length && old[start] === next[start]) start++;
  const shown = (text: string): string => excerpt(start > CONTEXT ? `…${text.slice(start - CONTEXT)}` : text, SHOWN);
  return { ...(old !== undefined && { before: shown(old) }), ...(next !== undefined && { after: shown(next) }) };
}
