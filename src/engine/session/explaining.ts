// Questions about the results.
import { explain, marksIn, rangesOf, type Explanation, type Mark } from '../assist/explain.ts';
import { offsetAt } from '../document/cursor.ts';
import { child, keySpan } from '../document/tree/tree.ts';
import { placeOf } from '../findings/locate.ts';
import type { Place, Range } from '../findings/problem.ts';
import { printRoot, printView, type View } from '../pipeline/output.ts';
import { Renderer } from '../pipeline/render.ts';
import { pathsOfField } from '../resolve/effects.ts';
import { liveUsesOf } from '../resolve/uses.ts';
import { recipeIn, renderingInView, type Request } from './request.ts';
import { shownOf } from './shown.ts';
import type { Session } from './session.ts';

export async function explainAt(
  session: Session,
  request: Request,
  view: View,
  line: number,
  column: number,
): Promise<Explanation | undefined> {
  const shown = await shownOf(session, request, view);
  return shown && explain(shown, offsetAt(shown.document.file.text, line, column), shown.rendering.layout);
}

export async function marks(session: Session, request: Request, firstLine: number, lastLine: number): Promise<Mark[]> {
  const shown = await shownOf(session, request, 'resolved');
  const text = shown?.document.file.text ?? '';
  return shown?.rendering.resolution
    ? marksIn(shown, offsetAt(text, firstLine, 1), offsetAt(text, lastLine + 1, 1))
    : [];
}

export async function rangesOfField(session: Session, request: Request, view: View, field: string): Promise<Range[]> {
  const shown = await shownOf(session, request, view);
  if (!shown) return [];
  const readers =
    view === 'patched'
      ? liveUsesOf(shown.root, new Map()).filter(({ kind, name }) => kind === 'name' && name === field)
      : [];
  const paths = [...pathsOfField(shown.root, field), ...readers.map(({ path }) => path)];
  return rangesOf(
    shown,
    paths.filter(([section]) => view === 'patched' || section !== 'Conditions'),
  );
}

export async function rangesOfOperation(
  session: Session,
  request: Request,
  view: View,
  file: string,
  index: number,
): Promise<Range[]> {
  const shown = await shownOf(session, request, view);
  const item = child(shown?.rendering.patches.find((patch) => patch.file.name === file)?.root, index);
  const outcome = shown?.rendering.patched?.outcomes.find((one) => one.item.node === item);
  return shown && outcome ? rangesOf(shown, outcome.places, true) : [];
}

export interface SummaryRow {
  readonly name: string;
  readonly state: string;
  readonly detail: string;
  readonly place: Place | undefined;
}

export async function summary(
  session: Session,
  request: Request,
): Promise<{ resources: SummaryRow[]; conditions: SummaryRow[] }> {
  const { resolution, root, layout } = await renderingInView(session, request);
  const section = child(root, 'Resources');
  const why = (condition: string | undefined, state: string): string =>
    condition ? `: ${condition} is ${{ created: 'true', 'left-out': 'false' }[state] ?? state}` : '';
  const resources = (resolution?.resources ?? []).map(({ id, type, state, condition, node }) => {
    const span = child(section, id) ? keySpan(section, id) : node.source;
    return { name: id, state, detail: type + why(condition, state), place: span && placeOf(span, layout) };
  });
  const conditions = (resolution?.conditions ?? []).map(({ name, value, explanation, span }) => ({
    name,
    state: String(value ?? 'undecided'),
    detail: explanation,
    place: span && placeOf(span, layout),
  }));
  return { resources, conditions };
}

export async function originalText(session: Session, request: Request): Promise<string> {
  const { template } = await renderingInView(session, request);
  return template?.root ? printRoot(template, template.root, request.output) : '';
}

/** The resolved result in another environment. */
export async function resolvedText(_: Session, request: Request): Promise<string> {
  const rendering = await new Renderer().render(recipeIn(request));
  return printView(rendering, 'resolved') ?? `# No result: ${rendering.findings[0]?.message ?? ''}\n`;
}
