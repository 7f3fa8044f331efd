import type { Node, SourceFile } from '../document/tree/tree.ts';
import type { Recipe } from '../project/recipe.ts';
import type { Renderer, RenderOptions } from './render.ts';
import type { Rendering } from './rendering.ts';

/** Plain data, in the same order. What is shared is not looked into. */
function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const [ours, theirs] = [Object.entries(a), Object.entries(b)];
  return (
    ours.length === theirs.length &&
    ours.every(([key, value], at) => key === theirs[at]?.[0] && sameData(value, theirs[at][1]))
  );
}

const sameLinks = (a: ReadonlyMap<string, Node> = new Map(), b: ReadonlyMap<string, Node> = new Map()): boolean =>
  a.size === b.size && [...a].every(([key, node]) => b.get(key) === node);

/** Whether `recipe` would give the same result. Every key counts, except what a plain template is known not to read. */
function holdsFor({ recipe: last, source, files }: Rendering, recipe: Recipe): boolean {
  // A source reads whichever files and environments it likes.
  if (source.form !== undefined || source.template !== last.template) return sameData(last, recipe);
  const isAlike = (file: SourceFile, at: number): boolean => {
    const next = recipe.extras[at];
    return file === next || (file.name === next?.name && (!files.has(file.name) || sameData(file, next)));
  };
  const rest = (all: Recipe) => ({ ...all, environments: undefined, extras: all.extras.length });
  return sameData(rest(last), rest(recipe)) && (last.extras === recipe.extras || last.extras.every(isAlike));
}

const sameOptions = ({ linked: a, ...ours }: RenderOptions, { linked: b, ...theirs }: RenderOptions): boolean =>
  sameLinks(a, b) && sameData(ours, theirs);

/** Gives the very same result again while nothing that it was made from has changed. */
export class CachedRenderer {
  readonly renderer: Renderer;
  private last: { readonly rendering: Rendering; readonly options: RenderOptions } | undefined;

  constructor(renderer: Renderer) {
    this.renderer = renderer;
  }

  /** What the last result was linked with: the best guess for the next. */
  get linked(): RenderOptions['linked'] {
    return this.last?.options.linked;
  }

  async render(recipe: Recipe, options: RenderOptions): Promise<Rendering> {
    const { last } = this;
    if (last && holdsFor(last.rendering, recipe) && sameOptions(last.options, options)) return last.rendering;
    const rendering = await this.renderer.render(recipe, options);
    this.last = { rendering, options };
    return rendering;
  }
}
