// What a worker remembers of the open workspace.
import {
  DocumentReader,
  locate,
  ProjectRenderer,
  renderingAt,
  worstFirst,
  type Finding,
  type Problem,
  type Recipe,
  type Renderer,
  type Rendering,
  type View,
} from '../engine/index.ts';
import type { Request } from './request.ts';

export type { Request };

let current = { id: '', project: new ProjectRenderer() };

function projectRendererOf({ workspaceId }: Request): ProjectRenderer {
  if (workspaceId !== current.id) current = { id: workspaceId, project: new ProjectRenderer() };
  return current.project;
}

/** For one stack in one environment. */
interface Session {
  readonly renderer: Renderer;
  /** For the results, read back from their text. */
  readonly readers: Readonly<Record<View, DocumentReader>>;
}

const sessions = new WeakMap<Renderer, Session>();

export function sessionOf(request: Request): Session {
  const renderer = projectRendererOf(request).rendererOf(request.selection);
  const reader = (): DocumentReader => new DocumentReader(renderer.reader.templates);
  const session = sessions.get(renderer) ?? { renderer, readers: { patched: reader(), resolved: reader() } };
  sessions.set(renderer, session);
  return session;
}

/**
 * The stack that the request selects, whichever nested template is in view, with its imports linked.
 * Other stacks are only rendered for their exports.
 */
export async function renderingOf(request: Request): Promise<Rendering> {
  const { project, selection } = request;
  const [rendered] = await projectRendererOf(request).render(project, selection);
  if (!rendered) throw new Error(`The project has no stack ${selection.stack} in ${selection.environment}.`);
  return rendered.rendering;
}

/** A nested template that cannot be read or found has no result. */
export const inView = (rendering: Rendering, { selection, showsGenerated }: Request): Rendering =>
  renderingAt(rendering, selection.child, showsGenerated) ?? { ...rendering, failed: true };

/** The template that the result shows, which may be a nested one. */
export const renderingInView = async (request: Request): Promise<Rendering> =>
  inView(await renderingOf(request), request);

/** More than anyone reads, and few enough to send on every keystroke. */
export const MAX_PROBLEMS = 1000;

/** Findings that come from a rendering can only be placed with its layout. */
export function problemsOf(
  findings: readonly Finding[],
  { template }: Recipe,
  layout?: Rendering['layout'],
): Problem[] {
  return worstFirst(findings)
    .slice(0, MAX_PROBLEMS)
    .map((finding) => locate(finding, template.name, layout));
}
