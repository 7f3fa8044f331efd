// Finds the file that a nested stack's `TemplateURL` means.
import type { Node } from '../document/tree.ts';
import { isSecret } from '../resolve/context.ts';
import { piecesOf } from '../resolve/normal-form.ts';

const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter((step) => step !== '' && step !== '.');

/** The literal end of a URL or path, without its query: `templates/vpc.yaml`. */
export function wantedPath(url: Node | undefined): string {
  const pieces = url && !isSecret(url) ? piecesOf(url) : [];
  const last = pieces.at(-1);
  if (typeof last !== 'string') return '';
  return stepsOf(last.replace(/^\w+:\/\/[^/]*/, '').replace(/[?#].*/s, '')).join('/');
}

export const fileNameOf = (path: string): string => stepsOf(path).at(-1) ?? '';

/**
 * The files with the wanted file name that fit best: those whose folders agree longest with the URL, and of
 * these the ones nearest to the parent. More than one means that it cannot be told.
 */
export function matchChild(wanted: string, parent: string, files: Iterable<string>): string[] {
  const shared = (a: string[], b: string[]): number => {
    const end = a.findIndex((step, index) => step !== b[index]);
    return end < 0 ? a.length : end;
  };
  const folder = stepsOf(parent).slice(0, -1);
  const scored = Array.from(files, (name) => {
    const steps = stepsOf(name);
    const near = shared(folder, steps);
    return {
      name,
      fit: shared(stepsOf(wanted).toReversed(), steps.toReversed()),
      away: folder.length + steps.length - 2 * near,
    };
  })
    .filter(({ fit }) => fit > 0)
    // A parent and its child often share a file name, and no template is meant to nest itself.
    .toSorted((a, b) => b.fit - a.fit || Number(a.name === parent) - Number(b.name === parent) || a.away - b.away);
  const [best] = scored;
  return scored
    .filter((file) => file === best || (file.fit === best?.fit && file.away === best.away && file.name !== parent))
    .map(({ name }) => name);
}
