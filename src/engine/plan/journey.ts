// The steps of one environment so far. A step gets in only if the forecast against the state before it passes.
import { isError } from '../findings/problem.ts';
import { Forecaster } from '../impact/forecast.ts';
import type { Forecast, ResourceImpact } from '../impact/model.ts';
import { ProjectRenderer } from '../pipeline/project-renderer.ts';
import { withDescendants } from '../pipeline/stack.ts';
import { loadType } from '../resource-types/catalog.ts';
import { retentionOf } from '../review/retention.ts';
import type { StepKind } from './model.ts';
import { Obstacle, projectOfState, withVersion, type State, type Version } from './state.ts';
import { addressOf, areNear, customNameOf, View, type Shown } from './view.ts';
import { warningsOf } from './warnings.ts';

/** A value that the script reads from AWS before a step, and keeps. */
export interface Lookup {
  readonly key: string;
  readonly kind: 'resource' | 'output' | 'export';
  readonly stack: string;
  readonly name: string;
  /** What the facts say it is. The script stops if they are out of date. */
  readonly expected?: string | undefined;
}

export interface Move {
  readonly from: { readonly stack: string; readonly id: string };
  readonly to: { readonly stack: string; readonly id: string };
  readonly type: string;
}

export interface Imported {
  readonly id: string;
  readonly type: string;
  readonly key: string;
  readonly value: { readonly text: string } | Lookup;
}

export interface Step {
  readonly kind: StepKind;
  readonly stacks: readonly string[];
  readonly why: string;
  readonly warnings: readonly string[];
  readonly before: View;
  readonly after: View;
  readonly lookups?: readonly Lookup[] | undefined;
  readonly moves?: readonly Move[] | undefined;
  readonly imported?: readonly Imported[] | undefined;
  /** All that it removes has to be retained. The script holds the change set to that. */
  readonly deletesNothing?: boolean | undefined;
  /** The table whose indexes a `wait` is for. */
  readonly table?: Lookup | undefined;
}

export interface Fault {
  readonly resource: string;
  readonly why: string;
  readonly impact?: ResourceImpact | undefined;
}

export interface Intent extends Pick<Step, 'why' | 'lookups' | 'imported' | 'deletesNothing'> {
  readonly warnings?: readonly string[] | undefined;
  /** It writes the same values in another way, so what the forecast cannot tell to be equal is equal. */
  readonly keepsValues?: boolean | undefined;
}

export interface Trial {
  readonly forecast: Forecast;
  readonly faults: readonly Fault[];
}

/** What the user has asked to lose. */
export type MayLose = (stack: string, impact: Pick<ResourceImpact, 'id' | 'name' | 'type' | 'verdict'>) => boolean;

const LOSS_ADVICE = 'If that is meant, accept the gate data-loss for it, or give --allow data-loss=';

export class Journey {
  state: State;
  steps: readonly Step[] = [];
  /** By importer: the stacks that have to be finished before it gets its imports back. */
  awaited: ReadonlyMap<string, readonly string[]> = new Map();
  readonly start: State;
  readonly target: State;
  mayLose: MayLose = () => false;
  private lookups = 0;
  private readonly forecaster = new Forecaster();
  private readonly renderer = new ProjectRenderer({ revealSecrets: true, asCloudFormation: true });
  private readonly views = new WeakMap<State, View>();

  constructor(start: State, target: State) {
    [this.state, this.start, this.target] = [start, start, target];
  }

  async view(state = this.state): Promise<View> {
    const view = this.views.get(state) ?? new View(state, await this.renderer.render(projectOfState(state)));
    this.views.set(state, view);
    return view;
  }

  lookUp(kind: Lookup['kind'], stack: string, name: string): Lookup {
    return { key: `PlanValue${++this.lookups}`, kind, stack, name };
  }

  /** Takes all of the steps or none. Gives the reason if it is none. */
  async whole(take: () => Promise<void>): Promise<string | undefined> {
    const { state, steps, awaited } = this;
    try {
      await take();
      return undefined;
    } catch (thrown) {
      if (!(thrown instanceof Obstacle)) throw thrown;
      Object.assign(this, { state, steps, awaited });
      return thrown.message;
    }
  }

  /** Without a version, the stack is deleted. */
  async trial(id: string, version: Version | undefined, intent?: Intent): Promise<Trial> {
    const next = withVersion(this.state, id, version);
    const baseline = { kind: 'project', project: projectOfState(this.state), hasValues: true } as const;
    const { stacks } = await this.forecaster.forecastProject(projectOfState(next), baseline, { stack: id });
    const forecast = stacks[0]?.forecast;
    if (!forecast?.isCompared) throw new Obstacle(forecast?.problems[0]?.message ?? `${id} cannot be compared.`);
    const faults = [
      ...forecast.problems.filter(isError).map(({ message }) => ({ resource: '', why: message })),
      ...forecast.resources.flatMap((impact) => this.faultOf(id, impact, intent)),
      ...(version ? await this.linkFaults(id, next) : []),
      ...(version && !intent?.imported ? await this.namesStillHeld(id, next) : []),
    ];
    return { forecast, faults };
  }

  /** Throws if the step does not pass. */
  async deploy(id: string, version: Version | undefined, intent: Intent, tried?: Trial): Promise<void> {
    const { forecast, faults } = tried ?? (await this.trial(id, version, intent));
    const { keepsValues, ...step } = intent;
    const { imported } = step;
    if (faults[0]) throw new Obstacle([faults[0].resource, faults[0].why].filter(Boolean).join(': '));
    const other = forecast.resources.find((row) => !imported?.some((one) => one.id === row.id));
    if (imported && other) throw new Obstacle(`An import takes no other change, and ${other.id} would change.`);
    const kind = imported ? 'import' : version ? 'deploy' : 'delete';
    const warnings = [...(intent.warnings ?? []), ...(imported ? [] : warningsOf(forecast, keepsValues))];
    await this.take(withVersion(this.state, id, version), { ...step, kind, stacks: [id], warnings });
  }

  /** For a step that has been verified. */
  async take(next: State, step: Omit<Step, 'before' | 'after'>): Promise<void> {
    this.steps = [...this.steps, { ...step, before: await this.view(), after: await this.view(next) }];
    this.state = next;
  }

  /** An import needs its export to be there already, unless no stack of the project ever has it. */
  async linkFaults(id: string, next: State): Promise<Fault[]> {
    const [view, start, target] = [await this.view(next), await this.view(this.start), await this.view(this.target)];
    const shown = view.get(id);
    const lacking = [...shown.imports].flatMap((name) => {
      const offer = view.exportFor(shown, name)
        ? undefined
        : (target.exportFor(shown, name) ?? start.exportFor(shown, name));
      return offer
        ? { resource: '', why: `It imports ${name}, which ${offer.stack} does not export at that point.` }
        : [];
    });
    const deployed = (await this.view()).find(id)?.exports ?? [];
    const doubled = shown.exports.flatMap(({ name, output }) => {
      const isNew = !deployed.some((one) => one.name === name);
      const holder = view.stacks.find(
        (one) => isNew && one !== shown && areNear(one, shown) && one.exports.some((its) => its.name === name),
      );
      return holder ? { resource: `Outputs.${output}`, why: `${holder.id} still exports ${name}.` } : [];
    });
    const early = (target.find(id)?.providers ?? []).filter(
      (provider) => !next.has(provider) && next.get(id) === this.target.get(id),
    );
    return [...lacking, ...doubled, ...early.map((one) => ({ resource: '', why: `It needs ${one} to exist first.` }))];
  }

  private faultOf(stack: string, impact: ResourceImpact, intent: Intent | undefined): Fault[] {
    const { id: resource, type, verdict, reasons, dataLoss, flags } = impact;
    const isStopped = verdict === 'refused' || (type === 'Export' && !intent?.keepsValues);
    if (isStopped) return [{ resource, impact, why: reasons[0]?.message ?? '' }];
    if (!dataLoss || !['remove', 'replace'].includes(verdict) || this.mayLose(stack, impact)) return [];
    const loss = flags.find(({ code }) => code === 'data-loss')?.message;
    const why = `It would be ${verdict}d. ${loss} ${LOSS_ADVICE}${resource}.`;
    return [{ resource, impact, why }];
  }

  /** The forecast sees two states only, and not what an earlier step has left outside every stack. */
  private async namesStillHeld(id: string, next: State): Promise<Fault[]> {
    const [now, shown] = [await this.view(), (await this.view(next)).get(id)];
    const held = (one: Shown | undefined) =>
      (one ? withDescendants(one.stack) : []).flatMap(({ resources, prefix }) =>
        Array.from(resources.values(), (resource) => ({ id: prefix + resource.id, resource })),
      );
    const left = this.steps.flatMap(({ stacks: [stack = ''], before, after, kind }) => {
      const from = before.find(stack);
      if (!from || kind === 'refactor' || !areNear(from, shown)) return [];
      const kept = new Set(held(after.find(stack)).map((one) => one.id));
      return held(from)
        .filter((one) => !kept.has(one.id) && retentionOf(one.resource, 'DeletionPolicy') === 'retained')
        .map((one) => ({ ...one, stack }));
    });
    const there = new Set(held(now.find(id)).map((one) => one.id));
    const faults: Fault[] = [];
    for (const { id: resource, resource: made } of held(shown).filter((one) => !there.has(one.id)))
      for (const old of left.filter((one) => one.resource.type === made.type)) {
        const type = await loadType(made.type);
        const name = customNameOf(made, type);
        const why = `${addressOf(old.stack, old.id)} is retained, and so keeps the name that this one wants.`;
        if (name !== undefined && name === customNameOf(old.resource, type)) faults.push({ resource, why });
      }
    return faults;
  }
}
