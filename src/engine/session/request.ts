// What the page has in view.
import { locateAll } from '../findings/locate.ts';
import { worstFirst, type Finding, type Problem } from '../findings/problem.ts';
import type { Selection } from '../model/project.ts';
import type { OutputOptions } from '../pipeline/output.ts';
import { renderingAt, type Rendering } from '../pipeline/rendering.ts';
import type { Recipe } from '../project/recipe.ts';
import { recipeOf } from '../project/select.ts';
import type { Scope, Update } from './input.ts';
import type { Session } from './session.ts';

/** It holds all that an answer needs, so a session that was replaced has lost nothing but its caches. */
export interface Request extends Update {
  /** A worker keeps its session while this stays the same. */
  readonly workspaceId: string;
  /** `child` is the path of a nested stack (`Network/Vpc`), or empty. */
  readonly selection: Selection & { readonly child: string };
  readonly output: OutputOptions;
  /** Resolved has the resources that SAM generates. */
  readonly showsGenerated: boolean;
}

export const recipeIn = ({ project, selection }: Scope): Recipe => recipeOf(project, selection);

/**
 * The stack that the request selects, whichever nested template is in view, with its imports linked.
 * Other stacks are only rendered for their exports.
 */
export async function renderingOf(session: Session, { project, selection }: Request): Promise<Rendering> {
  const [rendered] = await session.renderer.render(project, selection);
  if (!rendered) throw new Error(`The project has no stack ${selection.stack} in ${selection.environment}.`);
  return rendered.rendering;
}

/** A nested template that cannot be read or found has no result. */
export const inView = (rendering: Rendering, { selection, showsGenerated }: Request): Rendering =>
  renderingAt(rendering, selection.child, showsGenerated) ?? { ...rendering, failed: true };

/** The template that the result shows, which may be a nested one. */
export const renderingInView = async (session: Session, request: Request): Promise<Rendering> =>
  inView(await renderingOf(session, request), request);

/** More than anyone reads, and few enough to send on every keystroke. */
export const MAX_PROBLEMS = 1000;

/** Findings that come from a rendering can only be placed with its layout. */
export function problemsOf(
  findings: readonly Finding[],
  { template }: Recipe,
  layout?: Rendering['layout'],
): Problem[] {
  return locateAll(worstFirst(findings).slice(0, MAX_PROBLEMS), template.name, layout);
}
