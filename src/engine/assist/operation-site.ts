// The template as it stands at one operation of a patch file, and where that operation points.
import type { Document } from '../document/parse.ts';
import { textOf } from '../document/scalars.ts';
import { child, type Node, type Path } from '../document/tree.ts';
import { applyPatches } from '../patch/apply.ts';
import { reach } from '../patch/change.ts';
import { namesIn, TARGET_KEYS } from '../patch/language.ts';
import { parsePath, PathSyntaxError, type PathStep } from '../patch/path.ts';
import { matchTarget } from '../patch/target.ts';
import { walk } from '../patch/walk.ts';
import type { Patching } from '../pipeline/render.ts';

export interface Site {
  readonly root: Node;
  readonly item: Node;
  /** Where its paths start: each targeted resource, or the top. */
  readonly bases: readonly Path[];
}

/** `document` is the patch file, perhaps completed for the caret. */
export function siteOf(
  { template, patches, inputs, source }: Patching,
  document: Document,
  index: number,
): Site | undefined {
  const item = child(document.root, index);
  if (!template?.root || !item) return undefined;
  const earlier = patches.slice(
    0,
    Math.max(
      0,
      patches.findIndex(({ file }) => file.name === document.file.name),
    ),
  );
  const { root, loops } = applyPatches(template, template.root, [...earlier, document], {
    inputs: { ...inputs, sourceData: source.data },
    until: item,
  });
  const globs = namesIn(TARGET_KEYS).flatMap((key) => {
    const glob = textOf(child(child(item, 'target'), key));
    return glob ? [[key, glob] as const] : [];
  });
  return {
    root,
    item,
    bases: globs.length > 0 ? matchTarget(root, new Map(globs), loops).matches.map(({ path }) => path) : [[]],
  };
}

export function stepsIn(text: string): readonly PathStep[] | undefined {
  try {
    return parsePath(text);
  } catch (thrown) {
    if (thrown instanceof PathSyntaxError) return undefined;
    throw thrown;
  }
}

export interface Spot {
  /** From the top, with the steps that do not exist yet. */
  readonly path: Path;
  readonly node: Node | undefined;
  /** The deepest node that exists. */
  readonly nearest: Node;
}

export function spotsOf({ root, bases }: Site, steps: readonly PathStep[]): Spot[] {
  return bases.map((base) => {
    const { node, path, taken } = walk(reach(root, base) ?? root, steps);
    const rest = steps.slice(taken).map(({ kind, name }) => (kind === 'name' && name !== '-' ? name : 0));
    return { path: [...base, ...path, ...rest], node: rest.length === 0 ? node : undefined, nearest: node };
  });
}

/** Where the operation's `value` ends up. */
export function valuePathOf(site: Site): Path | undefined {
  const steps = stepsIn(textOf(child(site.item, 'path')) ?? '');
  const path = steps && spotsOf(site, steps)[0]?.path;
  return path && textOf(child(site.item, 'op')) === 'append' ? [...path, 0] : path;
}
