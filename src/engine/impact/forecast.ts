// a project and its baseline ─pipeline→ two Stacks for each stack and environment ─compare→ FORECAST
import { error, isError, type Problem } from '../findings/problem.ts';
import { UpdateRenderer, type Baseline, type Update } from '../pipeline/baseline.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';
import { isDeployment } from '../model/deployment.ts';
import type { Project, Selection } from '../model/project.ts';
import { someOf } from '../review/text.ts';
import { neighbourhoodsOf, type Neighbourhood } from './neighbourhood.ts';
import { assumptionNote, baselineNotes, located, nestedStacksOf, problemsOf, unknownPrevious } from './coverage.ts';
import { deployedNotes, stateFindings } from './deployed.ts';
import { exportInUse } from './exports-in-use.ts';
import { exportFlag } from './exports.ts';
import { resourceGraph, stackGraph } from './graph.ts';
import { worstFirst } from './impacts.ts';
import type { Forecast, ForecastGap, Graph, StackForecast } from './model.ts';
import { movedOutputGaps, outputNotes } from './outputs.ts';
import { oneSidedGap, relocationNote } from './relocation.ts';
import { NO_ACCESS, stackUpdate, type Version } from './stack-update.ts';
import type { Upgrade } from './upgrade/model.ts';
import { isUnread, sourceGaps } from './unread-source.ts';
import { upgradedOperations } from './upgrade/operations.ts';
import { omissionNotes, parameterChanges, valuesToSettle } from './upgrade/parameters.ts';
import { baselineRefusal } from './upgrade/whole-baseline.ts';

export interface ProjectForecast {
  readonly stacks: readonly StackForecast[];
  /** The resources of one stack, or without a stack the stacks of the environment with their imports. */
  graphOf(environment: string, stack?: string): Graph | undefined;
}

const NO_UPGRADE: Upgrade = { parameters: { added: [], removed: [], changed: [] }, values: [], operations: [] };
const NOTHING: Forecast = {
  isCompared: false,
  isNewStack: false,
  resources: [],
  unchanged: 0,
  flags: [],
  stacks: [],
  replacedByField: [],
  access: NO_ACCESS,
  notChecked: [],
  assumed: [],
  notes: [],
  problems: [],
  ...NO_UPGRADE,
};

const versionOf = (side: Rendering | undefined): Version | undefined =>
  side?.stack && { stack: side.stack, environment: side.recipe.environment };

/** Nothing is deployed of a template on its own, so there is nothing to compare it with. */
export const isDeployable = ({ deployed, after }: Update): boolean =>
  typeof deployed !== 'string' || !after || isDeployment(after.rendering.recipe.environment);

const isBroken = ({ failed, stack }: Rendering): boolean => failed || !stack;
const errorsOf = (side: Rendering): Problem[] => located(side.findings.filter(isError), side);

function withoutForecast(id: string, reason: string, problems: readonly Problem[], upgrade = NO_UPGRADE): Forecast {
  const gap: ForecastGap = { code: 'broken', id, reason, change: 'changed' };
  return { ...NOTHING, ...upgrade, notChecked: [gap], problems };
}

/** Forecasts the successive versions of an update. A stack in which nothing has changed is not compared again. */
export class Forecaster {
  private readonly updates = new UpdateRenderer();
  private readonly repatching = new Map<string, Renderer>();
  private readonly compared = new WeakMap<Stack, Awaited<ReturnType<typeof stackUpdate>>>();

  async forecastProject(
    project: Project,
    baseline: Baseline,
    narrowed: Partial<Selection> = {},
  ): Promise<ProjectForecast> {
    // Any stack may import from the one that is asked for.
    const updates = await this.updates.render(project, baseline, { environment: narrowed.environment });
    const stacks: StackForecast[] = [];
    const neighbourhoodOf = neighbourhoodsOf(updates);
    const asked = updates.filter(({ stack }) => stack === (narrowed.stack ?? stack));
    for (const update of asked.some(isDeployable) ? asked.filter(isDeployable) : asked) {
      const { stack, environment, before, after } = update;
      const presence = !before ? 'added' : after ? undefined : 'removed';
      const forecast = await this.forecastOf(update, updates, await neighbourhoodOf(update), baseline);
      stacks.push({ stack, environment, presence, forecast });
    }
    return {
      stacks,
      graphOf(environment, stack) {
        const isHere = (one: Selection): boolean =>
          one.environment === environment && one.stack === (stack ?? one.stack);
        if (stack === undefined) return stackGraph(updates.filter(isHere), stacks.filter(isHere));
        const [top, forecast] = [updates.find(isHere)?.after?.rendering.stack, stacks.find(isHere)?.forecast];
        return top && forecast && resourceGraph(top, forecast.resources);
      },
    };
  }

  private async forecastOf(
    update: Update,
    updates: readonly Update[],
    neighbours: Neighbourhood,
    baseline: Baseline,
  ): Promise<Forecast> {
    const [before, after] = [update.before?.rendering, update.after?.rendering];
    const { deployed } = update;
    if (typeof deployed === 'string')
      return withoutForecast(
        update.stack,
        'What is deployed is not known.',
        after ? located([error('baseline', deployed)], after) : [],
      );
    const errors = [before, after].flatMap((side) => (side ? errorsOf(side) : []));
    if ([before, after].some(isUnread) && errors.length === 0)
      return { ...NOTHING, notChecked: sourceGaps(before, after) };
    const unreadable = 'The baseline cannot be read.';
    if (before && isBroken(before))
      return withoutForecast(update.stack, unreadable, [
        ...errorsOf(before),
        ...(after && isBroken(after) ? errorsOf(after) : []),
      ]);
    const refusal = before && baselineRefusal(before, after);
    if (before && refusal) return withoutForecast(update.stack, unreadable, located([refusal], before));
    const [old, next] = [before?.stack, after?.stack];
    const upgrade = before && after ? await this.upgradeOf(update, before, after) : NO_UPGRADE;
    if (after && isBroken(after))
      return withoutForecast(update.stack, 'The new version has errors.', errorsOf(after), upgrade);
    const either = versionOf(after) ?? versionOf(before);
    if (!either) return NOTHING;

    const known = this.compared.get(either.stack);
    const holds = known && known.before === old && (known.neighbours?.isSameAs(neighbours) ?? true);
    const result = holds ? known : await stackUpdate(versionOf(before), versionOf(after), either, neighbours);
    this.compared.set(either.stack, result);
    const { notChecked, ...access } = result.access;
    return {
      isCompared: true,
      isNewStack: result.relocation.length > 0,
      resources: worstFirst([
        ...result.exports.flatMap((change) => exportInUse(change, update, updates)),
        ...result.impacts,
      ]),
      unchanged: result.unchanged,
      flags: result.exports.map(exportFlag),
      stacks: nestedStacksOf(before, after),
      replacedByField: result.replacedByField,
      access,
      notChecked: [
        ...result.gaps,
        // A project may publish its own copies under an address that a value gives, such as a commit's.
        ...(baseline.kind === 'project' ? result.sharedCopies.edited : result.sharedCopies.all),
        ...sourceGaps(before, after),
        ...unknownPrevious(after, before),
        ...update.oneSided.map(oneSidedGap),
        ...movedOutputGaps(update),
        ...notChecked,
      ],
      assumed: [
        ...update.assumptions.map(({ kind }) => kind),
        ...(result.localCode.length > 0 ? ['code' as const] : []),
      ],
      notes: [
        ...(result.relocation.length > 0 ? [relocationNote(result.relocation)] : []),
        ...(result.localCode.length > 0
          ? [`The code behind a local path is not compared: ${someOf(result.localCode)}.`]
          : []),
        ...update.assumptions.map(assumptionNote),
        ...(before && after && result.impacts.length + result.exports.length === 0 ? outputNotes(before, after) : []),
        ...(old && next ? omissionNotes(old, next) : []),
        ...baselineNotes(before, after),
        ...(deployed ? deployedNotes(deployed) : []),
      ],
      problems: after ? [...located(deployed ? stateFindings(deployed) : [], after), ...problemsOf(before, after)] : [],
      ...upgrade,
    };
  }

  private async upgradeOf({ stack }: Update, before: Rendering, after: Rendering): Promise<Upgrade> {
    if (!before.stack || !after.stack) return NO_UPGRADE;
    const renderer = this.repatching.get(stack) ?? new Renderer();
    this.repatching.set(stack, renderer);
    return {
      parameters: parameterChanges(before.stack, after.stack),
      values: valuesToSettle(before.stack, after.stack),
      operations: await upgradedOperations(before, after, renderer),
    };
  }
}
