// a project and its baseline ─▶ for each environment: moves, then updates and their recipes ─▶ PLAN
import { groupedBy, uniqueBy } from '../base/collections.ts';
import { matchesGlob } from '../base/glob.ts';
import { plural } from '../base/text.ts';
import { stateFindings } from '../impact/deployed.ts';
import { isDeployable } from '../impact/forecast.ts';
import { error, isError, type Problem } from '../findings/problem.ts';
import { assumptionNote, located, problemsOf } from '../impact/coverage.ts';
import { relocationNote, relocationOf } from '../impact/relocation.ts';
import type { Moved, Project, Selection } from '../model/project.ts';
import { UpdateRenderer, type Baseline, type Update } from '../pipeline/baseline.ts';
import { folderOf, folderNames } from './folder/folder.ts';
import { Journey, type Step } from './journey.ts';
import type { Plan, Unsolved } from './model.ts';
import { findMoves, type Pair } from './moves/find.ts';
import { mustBeKept, takeMoves } from './moves/move.ts';
import { deployAll } from './deploy-all.ts';
import { isSameVersion, Obstacle, stackNameOf, versionOf, type Version } from './state.ts';
import { addressOf } from './view.ts';

/** Resources whose data may go, by globs. */
export interface Loss {
  readonly resource?: string | undefined;
  readonly stack?: string | undefined;
  readonly environment?: string | undefined;
}

interface Outcome {
  readonly steps: readonly Step[];
  readonly unsolved: readonly Omit<Unsolved, 'environment'>[];
  readonly offers: readonly Moved[];
  readonly notes: readonly string[];
}

const problemsIn = ({ before, after, deployed }: Update): Problem[] =>
  [
    ...(deployed && after
      ? located(typeof deployed === 'string' ? [error('baseline', deployed)] : stateFindings(deployed), after.rendering)
      : []),
    ...(before?.rendering.failed ? located(before.rendering.findings, before.rendering) : []),
    ...(after ? problemsOf(before?.rendering, after.rendering) : []),
  ].filter(isError);

const isSamePlace = (a: Update['before'], b: Update['after']): boolean =>
  a !== undefined &&
  b !== undefined &&
  a.rendering.recipe.environment.stackName !== '' &&
  a.rendering.recipe.environment.stackName === b.rendering.recipe.environment.stackName &&
  relocationOf(a.rendering.recipe.environment, b.rendering.recipe.environment).length === 0;

/** Why no step can bring a stack to its new version. */
function obstacleTo(update: Update, all: readonly Update[]): string | undefined {
  const { before, after } = update;
  const [fault] = problemsIn(update);
  if (fault) return `${fault.file}:${fault.range.line}: ${fault.message}`;
  const relocation =
    before && after ? relocationOf(before.rendering.recipe.environment, after.rendering.recipe.environment) : [];
  if (relocation.length > 0)
    return `${relocationNote(relocation)} To move its resources, give the new stack an id of its own.`;
  const twin = all.find(
    (other) =>
      (!after && !other.before && isSamePlace(before, other.after)) ||
      (!before && !other.after && isSamePlace(other.before, after)),
  );
  return (
    twin &&
    `It is the same stack in AWS as ${twin.stack} in ${twin.environment}. Give both versions the same id and environment.`
  );
}

async function planEnvironment(
  updates: readonly Update[],
  all: readonly Update[],
  moved: readonly Moved[],
  losses: readonly Loss[],
  only: string | undefined,
): Promise<Outcome> {
  const [start, target] = [new Map<string, Version>(), new Map<string, Version>()];
  const unsolved: Outcome['unsolved'][number][] = [];
  const folders = folderNames(updates.map(({ stack }) => stack));
  for (const update of updates) {
    const { stack, before, after } = update;
    const isAsked = stack === (only ?? stack);
    try {
      if (before) start.set(stack, versionOf(stack, folders.get(stack) ?? '', before.rendering));
      const why = isAsked && obstacleTo(update, all);
      if (why) throw new Obstacle(why);
      if (after && isAsked) target.set(stack, versionOf(stack, folders.get(stack) ?? '', after.rendering));
      if (isAsked) continue;
    } catch (thrown) {
      if (!(thrown instanceof Obstacle)) throw thrown;
      if (isAsked) unsolved.push({ stack, resource: '', why: thrown.message });
    }
    const kept = start.get(stack);
    if (kept) target.set(stack, kept);
  }
  // What an unreadable stack takes over from the others is not known, so none of them can safely change.
  if (unsolved.length > 0) return { steps: [], unsolved, offers: [], notes: [] };

  const journey = new Journey(start, target);
  const [before, after] = [await journey.view(start), await journey.view(target)];
  const { certain, likely, wrong } = await findMoves(before, after, moved);
  const isAccepted = (stack: string, ...names: string[]): boolean =>
    losses.some(
      (loss) => matchesGlob(loss.stack ?? '*', stack) && names.some((name) => matchesGlob(loss.resource ?? '*', name)),
    );
  const wanted = new Set([...certain, ...likely].map(({ from }) => from.address));
  // To take a resource out of the template is to ask for its loss. A replacement asks for nothing of the kind.
  journey.mayLose = (stack, { id, name, type, verdict }) =>
    isAccepted(stack, id, name, type) || (verdict === 'remove' && !wanted.has(addressOf(stack, id)));

  const offerOf = ({ from, to }: Pair): Moved | undefined =>
    [from, to].some(({ id }) => id.includes('/')) ? undefined : { from: from.address, to: to.address };
  const touched = new Set<string>();
  function giveUp({ from, to }: Pick<Pair, 'from' | 'to'>, why: string, offer?: Moved): void {
    unsolved.push({ stack: from.shown.id, resource: from.id, why, offer });
    touched.add(to.shown.id);
  }
  const notes: string[] = [];
  for (const { from, why } of wrong) giveUp({ from, to: from }, why);
  for (const pair of likely) {
    const { from, to, holdsData } = pair;
    const advice = `If it is the same resource, add {from: ${from.address}, to: ${to.address}} to "moved" in the project file.`;
    if (holdsData && !isAccepted(from.shown.id, from.id, from.resource.type))
      giveUp(
        pair,
        `It holds data, and may have become ${to.address}, but its content leaves a doubt. ${advice} If it is not, give --allow data-loss=${from.id}.`,
        offerOf(pair),
      );
    else notes.push(`${from.address} goes, and ${to.address} is made anew. ${advice}`);
  }
  for (const { pair, why } of await takeMoves(journey, certain))
    if (mustBeKept(pair) && (pair.isDeclared || !isAccepted(pair.from.shown.id, pair.from.id, pair.from.resource.type)))
      giveUp(pair, `It cannot be kept as ${pair.to.address}. ${why}`);
    else notes.push(`${pair.from.address} goes, and ${pair.to.address} is made anew. ${why}`);

  const frozen = () => new Set([...touched, ...unsolved.map(({ stack }) => stack)]);
  for (const [stack, faults] of await deployAll(journey, frozen(), true))
    unsolved.push(...faults.map(({ resource, why }) => ({ stack, resource, why })));
  let { steps } = journey;
  if (unsolved.length > 0) {
    // Steps that lead nowhere would leave stacks halfway. Only the plain updates of unconcerned stacks are kept.
    for (const { from, to } of certain) touched.add(from.shown.id).add(to.shown.id);
    const plain = Object.assign(new Journey(start, target), { mayLose: journey.mayLose });
    for (const stack of [...(await deployAll(plain, frozen(), false)).keys(), ...frozen()])
      if (!unsolved.some((one) => one.stack === stack) && !isSameVersion(start.get(stack), target.get(stack)))
        unsolved.push({ stack, resource: '', why: 'It is left as it is until the rest is solved.' });
    steps = plain.steps;
  }
  for (const { stack, before: old, after: next, assumptions } of updates) {
    if (!steps.some(({ stacks }) => stacks.includes(stack))) continue;
    const [was, is] = [old, next].map((side) => side?.rendering.recipe.environment);
    if (!(is ?? was)?.stackName)
      notes.push(
        `${stack} has no stack name, so the plan calls it ${stackNameOf(stack)}. If it has another, set stackName or --stack-name.`,
      );
    if (is && JSON.stringify(is.stackPolicy) !== JSON.stringify(was?.stackPolicy))
      notes.push(`The plan does not set the stack policy of ${stack}. Use set-stack-policy afterwards.`);
    notes.push(...assumptions.map(assumptionNote));
  }
  return { steps, unsolved, offers: likely.flatMap((pair) => offerOf(pair) ?? []), notes };
}

function decisionOf(steps: Plan['steps'], unsolved: readonly Unsolved[]): string {
  const warned = steps.filter(({ warnings }) => warnings.length > 0).length;
  const losing = steps.filter(({ warnings }) => warnings.some((one) => one.startsWith('Data loss'))).length;
  const counted = [
    plural(steps.length, 'step'),
    warned > 0 && `${warned} with warnings`,
    losing > 0 && `${losing} with data loss`,
  ]
    .filter(Boolean)
    .join(', ');
  if (unsolved.length > 0) return `No complete plan: ${unsolved.length} unsolved, ${counted}.`;
  return steps.length > 0 ? `${counted}.` : 'Nothing to deploy.';
}

export async function makePlan(
  project: Project,
  baseline: Baseline,
  narrowed: Partial<Selection> = {},
  losses: readonly Loss[] = [],
): Promise<Plan> {
  const all = (await new UpdateRenderer().render(project, baseline)).filter(isDeployable);
  const asked = all.filter(({ environment }) => environment === (narrowed.environment ?? environment));
  const outcomes = new Map<string, Outcome>();
  for (const updates of groupedBy(asked, ({ environment }) => environment)) {
    const [{ environment }] = updates;
    const here = losses.filter((loss) => matchesGlob(loss.environment ?? '*', environment));
    outcomes.set(environment, await planEnvironment(updates, all, project.moved ?? [], here, narrowed.stack));
  }
  const each = <Item>(itemsOf: (outcome: Outcome) => readonly Item[]): Item[] =>
    uniqueBy([...outcomes.values()].flatMap(itemsOf), (item) => JSON.stringify(item));
  const unsolved = [...outcomes].flatMap(([environment, outcome]) =>
    outcome.unsolved.map((one) => ({ ...one, environment })),
  );
  const notes = each((outcome) => outcome.notes);
  const { steps, filesWith } = folderOf(
    new Map(Array.from(outcomes, ([environment, outcome]) => [environment, outcome.steps])),
  );
  const summary = { decision: decisionOf(steps, unsolved), steps, unsolved, notes };
  const problems = asked.filter(({ stack }) => stack === (narrowed.stack ?? stack)).flatMap(problemsIn);
  return { ...summary, offers: each((outcome) => outcome.offers), problems, files: filesWith(summary) };
}
