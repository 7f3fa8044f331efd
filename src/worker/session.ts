// What a worker remembers of the open workspace.
import { DocumentReader } from '../engine/document/parse.ts';
import { locate } from '../engine/document/locate.ts';
import { worstFirst, type Finding, type Problem } from '../engine/document/problem.ts';
import type { OutputOptions } from '../engine/output.ts';
import type { Project } from '../engine/project.ts';
import { Renderer, type Rendering } from '../engine/render.ts';

/** Each job gets all that it needs, so a worker that was restarted has lost nothing. */
export interface Request {
  readonly workspaceId: string;
  readonly project: Project;
  readonly output: OutputOptions;
}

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

export const renderingOf = (request: Request): Promise<Rendering> =>
  sessionOf(request).renderer.render(request.project);

/** More than anyone reads, and few enough to send on every keystroke. */
const MAX_PROBLEMS = 1000;

export function problemsOf(findings: readonly Finding[], { template }: Project): Problem[] {
  return worstFirst(findings)
    .slice(0, MAX_PROBLEMS)
    .map((finding) => locate(finding, template.name));
}
