// The live result. Anything slow belongs in another worker.
import { uniqueBy } from '../base/collections.ts';
import type { Pieces } from '../base/pieces.ts';
import type { Format } from '../document/print/print.ts';
import { itemsOf, type Node, type SourceFile } from '../document/tree/tree.ts';
import { placeOf } from '../findings/locate.ts';
import { isError, type Place, type Problem } from '../findings/problem.ts';
import type { Values } from '../model/environment.ts';
import { FormReader } from '../parameters/form.ts';
import type { FormModel } from '../parameters/model.ts';
import type { Outcome } from '../patch/apply/outcome.ts';
import { exportView, viewInPieces, type View } from '../pipeline/output.ts';
import type { Rendering } from '../pipeline/render.ts';
import type { Unknown } from '../resolve/model.ts';
import { suppliedValues } from '../sources/expand.ts';
import type { SourceForm } from '../sources/model.ts';
import { secretInputsOf } from '../sources/secret-inputs.ts';
import { childrenOf, type NestedTemplate } from './outline.ts';
import { inView, problemsOf, recipeIn, renderingOf, type Request } from './request.ts';
import type { Session } from './session.ts';
import { stackFindings } from './stack-findings.ts';

export interface OperationState extends Place, Pick<Outcome, 'state' | 'count'> {
  /** In its file. */
  readonly index: number;
  readonly isTargeted: boolean;
}

export interface Tally {
  readonly created: number;
  readonly leftOut: number;
  readonly undecided: number;
  readonly unexpanded: readonly string[];
}

/** What the page shows besides the results' text. */
export interface Readout {
  readonly problems: readonly Problem[];
  readonly operations: readonly OperationState[];
  readonly format: Format;
  readonly form: FormModel | undefined;
  readonly idle: Values;
  readonly tally: Tally | undefined;
  readonly unknowns: readonly Unknown[];
  readonly sourceForm: SourceForm | undefined;
  /** Parameter values that a mapping file supplies. */
  readonly supplied: Values;
  readonly secretInputs: readonly string[];
  /** The template that a source made, where that is not the user's file. */
  readonly generated: SourceFile | undefined;
  /** The name of the environment that all this is about. */
  readonly environment: string;
  readonly children: readonly NestedTemplate[];
  /** The file of the nested template in view. */
  readonly childFile: string | undefined;
  readonly usesAliases: boolean;
  readonly usesSam: boolean;
}

export interface LiveResult {
  /** Without what cannot be told while the template is unreadable. */
  readonly readout: Partial<Readout>;
  /** Absent when the input is broken: the last good results stay. */
  readonly texts: Readonly<Record<View, Pieces>> | undefined;
}

const MAX_OPERATION_STATES = 1000;

function operationStates({ patches, outcomes, layout }: Rendering): OperationState[] {
  const indexes = new Map<Node, number>();
  for (const { root } of patches) itemsOf(root).forEach((item, index) => indexes.set(item, index));
  const states: OperationState[] = [];
  for (const { item, state, count } of outcomes.slice(0, MAX_OPERATION_STATES)) {
    if (!item.node.source) continue;
    const { file, range } = placeOf(item.node.source, layout);
    const isTargeted = item.operation?.target !== undefined;
    states.push({ file, range, state, count, index: indexes.get(item.node) ?? 0, isTargeted });
  }
  return states;
}

/** The form is the root's, whichever template is in view. While that cannot be read, the form stays as it was. */
function formReadout(rendering: Rendering): Partial<Readout> {
  const { form, resolution, stacks, patched } = rendering;
  const patchFields = new Set(
    [patched, ...stacks.map((stack) => stack.patched)].flatMap((one) => [...(one?.fields ?? [])]),
  );
  const unknowns = stacks.flatMap((stack) => stack.resolution.unknowns);
  return {
    form,
    idle: Object.fromEntries([...(resolution?.idleFields() ?? [])].filter(([field]) => !patchFields.has(field))),
    // A span leads to the whole parsed text, which would cross with it.
    unknowns: uniqueBy(unknowns, ({ key }) => key).map((unknown) => ({ ...unknown, span: undefined })),
    children: childrenOf(rendering),
  };
}

function viewReadout({ resolution, template, stack }: Rendering, { output }: Request): Partial<Readout> {
  const count = (state: string): number =>
    resolution?.resources.filter((resource) => resource.state === state).length ?? 0;
  return {
    format: output.format ?? template?.format ?? 'yaml',
    usesAliases: template?.usesAliases ?? false,
    usesSam: stack !== undefined && stack.written !== stack.resolution,
    tally: resolution && {
      created: count('created'),
      leftOut: count('left-out'),
      undecided: count('undecided'),
      unexpanded: resolution.unexpanded,
    },
  };
}

export async function render(session: Session, request: Request): Promise<LiveResult> {
  const { output } = request;
  const rendering = await renderingOf(session, request);
  const { recipe, template, source, root, isCloudFormation } = rendering;
  const shown = inView(rendering, request);
  const patched = viewInPieces(shown, 'patched', output);
  const isTooLarge = rendering.findings.some(({ code }) => code === 'limit');
  const resolved = isTooLarge ? undefined : isCloudFormation ? viewInPieces(shown, 'resolved', output) : patched;
  const isGenerated = source.template !== recipe.template || template?.file.name !== recipe.template.name;
  const readout: Partial<Readout> = {
    problems: problemsOf(stackFindings(rendering, output), recipe, rendering.layout),
    operations: operationStates(rendering),
    environment: recipe.environment.name,
    sourceForm: source.form,
    supplied: suppliedValues(source),
    generated: isGenerated && template?.file.text !== recipe.template.text ? template?.file : undefined,
    ...(root && { ...formReadout(rendering), ...viewReadout(shown, request) }),
    ...(root && { childFile: childrenOf(rendering).find(({ id }) => id === request.selection.child)?.file }),
    ...((root ?? source.form) && { secretInputs: secretInputsOf(rendering) }),
  };
  return { readout, texts: patched !== undefined && resolved !== undefined ? { patched, resolved } : undefined };
}

/** The form as the stack's own template gives it. The result may wait for many more: those it nests or imports from. */
export async function firstForm(session: Session, request: Request): Promise<Partial<Readout>> {
  const rendering = await session.renderer.rendererOf(request.selection).patch(recipeIn(request));
  const { source, root, inputs } = rendering;
  return {
    form: root && new FormReader().read(root, inputs.values).form,
    sourceForm: source.form,
    supplied: suppliedValues(source),
    secretInputs: secretInputsOf(rendering),
  };
}

/** A result's text, after the self-check. Throws when there is none to hand out. */
export async function exportResult(
  session: Session,
  request: Request,
  view: View,
): Promise<{ text: string; warnings: string[] }> {
  const rendering = inView(await renderingOf(session, request), request);
  const limit = rendering.findings.find(({ code }) => code === 'limit');
  if (rendering.failed || (limit && view === 'resolved'))
    throw new Error('The result is out of date. Fix the errors under Problems first.');
  const { text, findings } = exportView(
    session.renderer.rendererOf(request.selection),
    rendering,
    view,
    request.output,
  );
  if (text === undefined) throw new Error(findings.find(isError)?.message ?? 'There is no result.');
  return { text, warnings: findings.map(({ message }) => message) };
}
