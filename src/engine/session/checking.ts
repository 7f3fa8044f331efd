// All that is wrong, and all that could not be looked at.
import { countsOf } from '../base/collections.ts';
import { relativePath } from '../base/paths.ts';
import type { CheckedChoices } from '../checks/choices/check-choices.ts';
import { withoutIgnored } from '../checks/ignored.ts';
import { checkFails, checkHeadline, type CheckedTemplate, type ProjectCheck } from '../checks/project/model.ts';
import { worstFirst, type NotChecked, type Problem } from '../findings/problem.ts';
import { asDeployed } from '../model/deployment.ts';
import { distinctProblems, type Scoped } from '../model/merged.ts';
import type { Project, Selection } from '../model/project.ts';
import type { RenderedStack } from '../pipeline/project-renderer.ts';
import type { Rendering } from '../pipeline/render.ts';
import { selectionsOf, unpairedIn } from '../project/select.ts';
import type { Base, Side } from './base.ts';
import { gated, ungated, type Found } from './gate.ts';
import { eachRendered, inputOf, placed, type Decided, type Scope, type Unopened } from './input.ts';
import { withProvenOrigins } from './origins.ts';
import { outlineOf, type Outline } from './outline.ts';
import { MAX_PROBLEMS } from './request.ts';
import type { Session } from './session.ts';
import { checkedAlone, sharedClaims } from './stack-checks.ts';
import { stackFindings } from './stack-findings.ts';

export interface CheckOptions {
  /** Without AWS's validator, the policies, the other choices and the claims of other stacks. */
  readonly isQuick?: boolean | undefined;
  /** For the page's list: only the worst `MAX_PROBLEMS` of each stack, with proof of what the template had already. */
  readonly isListed?: boolean | undefined;
  /** A project for each entry that the stacks are held to. */
  readonly catalog?: readonly Project[] | undefined;
  readonly failOn?: ProjectCheck['failOn'];
  readonly base?: Base | undefined;
}

export type CheckAnswer = Found & Decided<'check'>;

export { dataVersions as versions } from '../resource-types/catalog.ts';

/** All that stands against one stack in one environment, whichever stage finds it. */
async function checkStack({ session, input }: Side, project: Project, rendered: RenderedStack, options: CheckOptions) {
  const { stack, rendering } = rendered;
  const { isQuick, isListed, catalog } = options;
  const isHeld = catalog !== undefined;
  const where = { renderer: session.renderer, project, stack };
  const checks = await checkedAlone(session, where, rendered, !isQuick);
  const shared = isQuick ? [] : await sharedClaims(session, where, rendered);
  const held =
    catalog &&
    (await (await import('../checks/against/against.ts')).heldToCatalog(catalog, input.project, stack, rendering));
  const own = isListed
    ? await withProvenOrigins(session, project, rendered, checks.findings, isQuick)
    : checks.findings;
  const ofChecks = withoutIgnored([...own, ...shared], rendering, isHeld);
  const findings = [
    ...(held?.findings ?? []),
    ...stackFindings(rendering, input.output, isHeld),
    ...ofChecks.map((finding) => ({ ...finding, isFromChecks: true as const })),
  ];
  const notChecked = [
    unpairedIn(project, stack),
    held?.notChecked ?? [],
    rendering.notChecked,
    checks.notChecked,
  ].flat();
  const isCut = isListed && findings.length > MAX_PROBLEMS;
  const reason = `Only its worst ${MAX_PROBLEMS.toLocaleString('en')} problems are listed. The command lists all.`;
  if (isCut) notChecked.push({ code: 'limit', id: stack, reason });
  return {
    problems: distinctProblems(placed(isCut ? worstFirst(findings).slice(0, MAX_PROBLEMS) : findings, rendering)),
    notChecked,
    stacks: [...rendering.stacks, ...checks.stacks],
  };
}

function templatesIn(
  { recipe, source }: Rendering,
  stacks: CheckedChoices['stacks'],
  selection: Selection,
  folder: string,
): CheckedTemplate[] {
  if (!source.template && source.notChecked) return [];
  const row = (file: string, stackName: string, region: string): CheckedTemplate => ({
    ...selection,
    template: relativePath(folder, file),
    stackName: stackName || null,
    region: region || null,
  });
  const { stackName, region } = recipe.environment;
  const nested = stacks.filter(({ prefix, isInline }) => prefix !== '' && !isInline);
  return [
    row(recipe.template.name, stackName, region),
    ...nested.map(({ file, inStackSet, inputs }) => row(file, '', inStackSet ? inputs.region : region)),
  ];
}

/** While one stack waits for a validator in another thread, this many have work to do. */
const STACKS_AT_ONCE = 4;

async function* eachChecked(side: Side, project: Project, selections: readonly Selection[], options: CheckOptions) {
  const { session } = side;
  // Guard has a deadline, which the work on other stacks must not use up.
  const mayOverlap = session.host.runValidator && project.stacks.every(({ policies }) => policies.length === 0);
  const left = countsOf(selections.map(({ environment }) => environment));
  const started: Promise<readonly [RenderedStack, Awaited<ReturnType<typeof checkStack>>]>[] = [];
  const running = new Set<Promise<unknown>>();
  for await (const rendered of eachRendered(session, project, selections, 'Checking')) {
    const checked = checkStack(side, project, rendered, options).then((found) => [rendered, found] as const);
    // A failure is thrown in its turn, below.
    const ended: Promise<unknown> = checked.catch(() => undefined).then(() => running.delete(ended));
    started.push(checked);
    running.add(ended);
    if (running.size >= (mayOverlap ? STACKS_AT_ONCE : 1)) await Promise.race(running);
    const toCome = (left.get(rendered.environment) ?? 1) - 1;
    left.set(rendered.environment, toCome);
    // The next environment makes the renderer forget this one.
    if (toCome === 0) yield* started.splice(0);
  }
  yield* started;
}

async function checkAll(side: Side, selections: readonly Selection[], options: CheckOptions): Promise<Found> {
  const { input } = side;
  // What is handed back is meant to be deployed as it is, even if nobody changed a value.
  const project = options.catalog ? asDeployed(input.project) : input.project;
  const problems: Scoped<Problem>[] = [...input.problems];
  const notChecked: Scoped<NotChecked>[] = [];
  const [checked, outlines] = [new Array<CheckedTemplate>(), new Array<Outline>()];
  for await (const [{ stack, environment, rendering }, found] of eachChecked(side, project, selections, options)) {
    const scope = input.isProject ? { stack, environment } : {};
    for (const problem of found.problems) problems.push({ ...problem, ...scope });
    for (const gap of found.notChecked) notChecked.push({ ...gap, ...scope });
    checked.push(...templatesIn(rendering, found.stacks, { stack, environment }, input.folder));
    outlines.push(outlineOf(stack, rendering));
  }
  return { selections, checked, outlines, problems, notChecked, isProject: input.isProject };
}

/** Input that cannot be read is a problem like any other, so that every format can say so. */
const unread = ({ file, problems }: Unopened): Found => ({
  selections: [],
  checked: [],
  outlines: [],
  problems,
  notChecked: [{ code: 'broken', id: file, reason: 'The input has errors, so no resource was checked.' }],
  isProject: false,
});

async function foundIn(side: Side, options: CheckOptions): Promise<Found> {
  const { input } = side;
  const { catalog, failOn, base } = options;
  if (catalog) return ungated(input, await checkAll(side, selectionsOf(input.project, input.selection), options), base);
  return gated(side, (one, selections) => checkAll(one, selections, options), failOn, base);
}

/** Every stack in every environment that the scope leaves. */
export async function check(
  session: Session,
  scope: Scope | Unopened,
  options: CheckOptions = {},
): Promise<CheckAnswer> {
  const input = scope.project ? inputOf(scope) : scope;
  const found = input.project ? await foundIn({ session, input }, options) : unread(input);
  const result = { ...found, failOn: options.failOn };
  return { ...result, command: 'check', decision: checkHeadline(result), fails: checkFails(result), file: input.file };
}
