// Brings each stack to its target: whichever can be deployed is, and where none can, a recipe clears the way.
import type { Forecast } from '../impact/model.ts';
import { isSame } from '../resolve/normal-form.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import type { Fault, Journey, Trial } from './journey.ts';
import { refusalsOf } from './recipes/model.ts';
import { RECIPES } from './recipes/recipes.ts';
import { isSameVersion, Obstacle } from './state.ts';

/** A table can have 20 global indexes, and each can go and come. */
const MAX_RECIPES_FOR_A_STACK = 50;

function whyOf(id: string, journey: Journey): string {
  if (!journey.target.has(id)) return `Deletes the stack ${id}, which the new version does not have.`;
  if (!journey.state.has(id)) return `Creates the stack ${id}.`;
  const isLast = journey.steps.some(({ stacks }) => stacks.includes(id));
  return isLast ? `Brings ${id} to its new version, now that the way is clear.` : `Updates ${id} to its new version.`;
}

/** A name that passes from a resource which an earlier step deleted leaves a gap between the two steps. */
function gapsOf(id: string, { resources }: Forecast, waited: readonly Fault[]): string[] {
  const taken = waited.filter((fault) =>
    refusalsOf(fault).some(
      ({ kind, others }) => kind === 'taken' && others?.some(({ stack }) => stack && stack !== id),
    ),
  );
  return taken
    .filter(({ resource }) => resources.some((one) => one.id === resource))
    .map(
      ({ resource }) =>
        `Service is interrupted until this step is done: ${resource} takes over from what an earlier step removed.`,
    );
}

/** Gives what stands in the way of each stack that did not arrive. The stacks that are `frozen` are left as they are. */
export async function deployAll(
  journey: Journey,
  frozen: ReadonlySet<string>,
  maySplit: boolean,
): Promise<Map<string, readonly Fault[]>> {
  const [start, target] = [await journey.view(journey.start), await journey.view(journey.target)];
  const order = [
    ...inDependencyOrder(journey.target.keys(), (id) => target.get(id).providers),
    ...inDependencyOrder(journey.start.keys(), (id) => start.get(id).providers)
      .toReversed()
      .filter((id) => !journey.target.has(id)),
  ].filter((id) => !frozen.has(id));
  // A stored parameter can change under a template that stays the same.
  const readsAnew = (id: string): boolean =>
    [start, target].every((view) => view.find(id)?.providers.length === 0) &&
    !journey.steps.some(({ stacks }) => stacks.includes(id)) &&
    !isSame(start.find(id)?.stack.resolution.root, target.find(id)?.stack.resolution.root);
  const isPending = (id: string): boolean =>
    !isSameVersion(journey.state.get(id), journey.target.get(id)) || readsAnew(id);
  const waited = new Map<string, readonly Fault[]>();
  const reasons = new Map<string, string>();
  const splits = new Map<string, number>();

  async function tried(id: string): Promise<Trial | Fault> {
    const first = journey.awaited.get(id)?.find(isPending);
    if (first !== undefined && journey.target.has(id)) return { resource: '', why: `It waits for ${first}.` };
    try {
      return await journey.trial(id, journey.target.get(id));
    } catch (thrown) {
      if (thrown instanceof Obstacle) return { resource: '', why: thrown.message };
      throw thrown;
    }
  }

  async function deployAny(stuck: Map<string, readonly Fault[]>): Promise<boolean> {
    for (const id of order.filter(isPending)) {
      const trial = await tried(id);
      if ('forecast' in trial && trial.faults.length === 0) {
        const warnings = gapsOf(id, trial.forecast, waited.get(id) ?? []);
        await journey.deploy(id, journey.target.get(id), { why: whyOf(id, journey), warnings }, trial);
        return true;
      }
      stuck.set(id, 'forecast' in trial ? trial.faults : [trial]);
      waited.set(id, stuck.get(id) ?? []);
    }
    return false;
  }

  async function splitAny(stuck: ReadonlyMap<string, readonly Fault[]>): Promise<boolean> {
    const view = await journey.view();
    for (const [kinds, recipe] of RECIPES)
      for (const [id, all] of stuck) {
        const faults = all.filter((fault) => refusalsOf(fault).some(({ kind }) => kinds.includes(kind)));
        const [now, earlier] = [view.find(id) ?? target.get(id), splits.get(id) ?? 0];
        if (faults.length === 0 || earlier >= MAX_RECIPES_FOR_A_STACK) continue;
        const { state, steps } = journey;
        const why = await journey.whole(async () => {
          await recipe({ journey, now, target: target.find(id), faults });
          const isIdle = [...journey.state].every(([one, version]) => isSameVersion(version, state.get(one)));
          if (isIdle) throw new Obstacle('');
        });
        if (why) reasons.set(id, why);
        if (journey.steps === steps) continue;
        splits.set(id, earlier + 1);
        reasons.delete(id);
        return true;
      }
    return false;
  }

  for (;;) {
    const stuck = new Map<string, readonly Fault[]>();
    if ((await deployAny(stuck)) || (maySplit && (await splitAny(stuck)))) continue;
    const explained = (id: string, fault: Fault): Fault =>
      reasons.has(id) && refusalsOf(fault).length > 0
        ? { ...fault, why: `${fault.why} No steps get round it: ${reasons.get(id)}` }
        : fault;
    return new Map(Array.from(stuck, ([id, faults]) => [id, faults.map((fault) => explained(id, fault))]));
  }
}
