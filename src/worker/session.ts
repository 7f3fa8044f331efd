// What a worker remembers of the open workspace.
import {
  DocumentReader,
  locate,
  Renderer,
  worstFirst,
  type Finding,
  type Problem,
  type Recipe,
  type Rendering,
} from '../engine/index.ts';
import type { Request } from './request.ts';

export type { Request };

export class Session {
  readonly renderer = new Renderer();
  /** For the results, read back from their text. */
  readonly readers = {
    patched: new DocumentReader(this.renderer.reader.templates),
    resolved: new DocumentReader(this.renderer.reader.templates),
  };
}

let current = { id: '', session: new Session() };

export function sessionOf({ workspaceId }: Request): Session {
  if (workspaceId !== current.id) current = { id: workspaceId, session: new Session() };
  return current.session;
}

export const renderingOf = (request: Request): Promise<Rendering> => sessionOf(request).renderer.render(request.recipe);

/** More than anyone reads, and few enough to send on every keystroke. */
const MAX_PROBLEMS = 1000;

export function problemsOf(findings: readonly Finding[], { template }: Recipe): Problem[] {
  return worstFirst(findings)
    .slice(0, MAX_PROBLEMS)
    .map((finding) => locate(finding, template.name));
}
