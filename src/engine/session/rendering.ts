// The templates of one stack, to deploy or to read.
import type { SourceFile } from '../document/tree/tree.ts';
import { isError, warning, type Finding } from '../findings/problem.ts';
import type { Selection } from '../model/project.ts';
import { exportTemplates, exportView, type OutputOptions, type View } from '../pipeline/output.ts';
import type { Renderer } from '../pipeline/render.ts';
import { withoutTemplate, type Rendering } from '../pipeline/rendering.ts';
import { recipeOf } from '../project/select.ts';
import { answerOf, placed, resolved, type Answer, type Input } from './input.ts';
import type { Session } from './session.ts';
import { sizesOf } from './stack-findings.ts';

export interface Wanted extends OutputOptions {
  readonly view: View;
}

async function patched(session: Session, { project, selection }: Input<Selection>, withSwitchedOff: boolean) {
  const renderer = session.renderer.rendererOf(selection);
  const options = { readFile: session.host.readFile, withSwitchedOff };
  return { renderer, rendering: await renderer.patch(recipeOf(project, selection), options) };
}

/** A missing value stays unknown in the result, so here it stops nothing. */
async function handedOut<Result>(
  session: Session,
  input: Input<Selection>,
  wanted: Wanted & { readonly withSwitchedOff: boolean },
  write: (renderer: Renderer, rendering: Rendering) => readonly [Result | undefined, readonly Finding[]],
): Promise<Answer<Result>> {
  const isResolved = wanted.view === 'resolved';
  const { renderer, rendering } = await (isResolved ? resolved : patched)(session, input, wanted.withSwitchedOff);
  const own = [...rendering.findings, ...withoutTemplate(rendering), ...(isResolved ? sizesOf(rendering, wanted) : [])];
  const [result, findings] = own.some(isError) ? [undefined, []] : write(renderer, rendering);
  return answerOf(result, [...input.problems, ...placed([...own, ...findings], rendering)]);
}

/** The root template's text. */
export const template = (session: Session, input: Input<Selection>, wanted: Wanted): Promise<Answer<string>> =>
  handedOut(session, input, { ...wanted, withSwitchedOff: false }, (renderer, rendering) => {
    const { text, findings } = exportView(renderer, rendering, wanted.view, wanted);
    return [text, findings];
  });

export interface Templates {
  /** The root template, as it was named when it was opened. */
  readonly root: string;
  /** Named by their paths from the root's folder. */
  readonly files: readonly SourceFile[];
}

const MISSING = new Set(['nested-stack', 'include', 'broken', 'limit']);

/** The root and each nested template, also of stacks that these values switch off, with the files that they include. */
export const templates = (session: Session, input: Input<Selection>, wanted: Wanted): Promise<Answer<Templates>> =>
  handedOut(session, input, { ...wanted, withSwitchedOff: true }, (renderer, rendering) => {
    const { files, findings } = exportTemplates(renderer, rendering, wanted.view, wanted);
    const gaps = rendering.stacks.flatMap(({ notChecked }) => notChecked).filter(({ code }) => MISSING.has(code));
    const missing = gaps.map(({ id, reason, place }) => ({
      ...warning('output', `Nothing is written for ${id}. ${reason}`),
      place,
    }));
    return [{ root: rendering.recipe.template.name, files }, [...findings, ...missing]];
  });
