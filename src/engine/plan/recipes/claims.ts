// Something that only one resource can hold, and that an old one still does: a priority, a name.
import { textOf } from '../../document/tree/scalars.ts';
import { callNode, FN } from '../../document/tree/functions.ts';
import { fromPlain } from '../../document/tree/plain.ts';
import { listNode, nodeAt, stringNode, type Node } from '../../document/tree/tree.ts';
import type { Resource } from '../../pipeline/stack.ts';
import { usesOf } from '../../resolve/uses.ts';
import { loadType } from '../../resource-types/catalog.ts';
import { holdsData } from '../../resource-types/resources.ts';
import { retentionOf } from '../../review/retention.ts';
import { reads, withAt, withoutOutputs, withoutResources } from '../edits.ts';
import { textIn } from '../literals.ts';
import { withPlaceholder } from '../moves/shared.ts';
import { Obstacle, rootOf, withRoot } from '../state.ts';
import { refusalsOf, type Recipe } from './model.ts';

const RULE = 'AWS::ElasticLoadBalancingV2::ListenerRule';
const MAX_PRIORITY = 50_000;

const priorityOf = (rule: Resource | undefined): number =>
  Number(textOf(nodeAt(rule?.resolved, ['Properties', 'Priority'])));

/** Each rule that leaves its number waits at a free one: the nearest to where it is going, which keeps the wanted order. */
export const parkPriorities: Recipe = async ({ journey, now, target, faults }) => {
  if (!target || !faults.some(({ impact }) => impact?.type === RULE)) return;
  const stacks = [...(await journey.view()).stacks, ...(await journey.view(journey.target)).stacks];
  const used = new Set(stacks.flatMap(({ stack }) => [...stack.resources.values()].map(priorityOf)));
  const leaving = [...now.stack.resources.values()]
    .filter((rule) => rule.type === RULE && priorityOf(rule) > 0 && nodeAt(rootOf(now), ['Resources', rule.id]))
    .map((rule) => ({ id: rule.id, from: priorityOf(rule), to: priorityOf(target.stack.resources.get(rule.id)) }))
    .filter(({ from, to }) => from !== to)
    .toSorted((a, b) => (a.to || a.from) - (b.to || b.from));
  const staying = [...target.stack.resources.values()]
    .filter(({ id }) => !leaving.some((one) => one.id === id))
    .map(priorityOf);
  let [root, last, passesOthers] = [rootOf(now), 0, false];
  for (const { id, from, to } of leaving) {
    const wanted = to || from;
    for (last = Math.max(last, wanted) + 1; used.has(last);) last++;
    if (last > MAX_PRIORITY) throw new Obstacle('There is no free priority to wait at.');
    passesOthers ||= staying.some((other) => other > wanted && other < last);
    root = withAt(root, ['Resources', id, 'Properties', 'Priority'], fromPlain(last));
  }
  if (leaving.length === 0) return;
  await journey.deploy(now.id, withRoot(now, root), {
    why: `Moves ${leaving.map(({ id }) => id).join(', ')} to unused priorities, because no rule can take one that another still holds.`,
    warnings: passesOthers
      ? [
          'May route requests differently: until the next update, these rules come after some that they should come before.',
        ]
      : [],
  });
};

/** A replacement under another name frees the name, and a second replacement takes it back. */
export const passingName: Recipe = async ({ journey, now, target, faults }) => {
  if (!target) return;
  let root = rootOf(target);
  const ids: string[] = [];
  for (const { resource: id, impact } of faults) {
    const [resource, type] = [target.stack.resources.get(id), await loadType(impact?.type ?? '')];
    const path = ['Resources', id, 'Properties', type?.nameProperty ?? ''];
    const name = nodeAt(root, path);
    const isByName = impact?.reasons.some(
      ({ property, refusal }) => refusal && property === `Properties.${type?.nameProperty}`,
    );
    if (!resource || !impact || !name || !isByName) continue;
    if (retentionOf(resource, 'UpdateReplacePolicy') === 'retained')
      throw new Obstacle('The old one is retained, and so would keep the name for good.');
    if (holdsData(type, resource.resolved) && !journey.mayLose(now.id, { ...impact, verdict: 'replace' }))
      throw new Obstacle(
        `Replacing it twice would get the name back, but would lose its data. If that is meant, give --allow data-loss=${id}.`,
      );
    const text = textIn(name, target);
    const passing: Node =
      text === undefined
        ? callNode(FN.Join, listNode([stringNode(''), listNode([name, stringNode('-tmp')])]), true)
        : stringNode(text.replace(/(?:\.fifo)?$/, '-tmp$&'));
    root = withAt(root, path, passing);
    ids.push(id);
  }
  if (ids.length === 0) return;
  await journey.deploy(now.id, withRoot(target, root), {
    why: `Replaces ${ids.join(', ')} under a passing name, because the new one is made while the old one holds its own.`,
    warnings: [
      `Interrupts service: whatever finds ${ids.join(', ')} by its name fails until a later step gives the name back.`,
    ],
  });
};

/** A holder that the new version drops goes in an update of its own, with whatever else that is dropped refers to it. */
export const releaseFirst: Recipe = async ({ journey, now, faults }) => {
  const [view, final] = [await journey.view(), await journey.view(journey.target)];
  const holders = faults.flatMap(refusalsOf).flatMap(({ others = [] }) => others);
  const isDropped = (stack: string, id: string): boolean => !final.find(stack)?.stack.resources.has(id);
  const first = holders.find(
    ({ id, stack = now.id }) => isDropped(stack, id) && view.get(stack).stack.resources.has(id),
  );
  if (!first) return;
  const shown = view.get(first.stack ?? now.id);
  const ids = new Set([first.id]);
  for (const id of ids) {
    const resource = shown.stack.resources.get(id);
    if (!resource || !isDropped(shown.id, id))
      throw new Obstacle(`${first.id} cannot go first, because ${id} uses it.`);
    if (retentionOf(resource, 'DeletionPolicy') === 'retained')
      throw new Obstacle(
        `${id} is retained, so removing it frees nothing. If the new one is the same resource, say so under "moved".`,
      );
    for (const other of shown.stack.resources.values())
      if (usesOf(other.resolved).some(({ name }) => name === id)) ids.add(other.id);
  }
  const left = withoutResources(withPlaceholder(journey, shown, [...ids]), [...ids]);
  const root = withoutOutputs(left, (output) => reads(output, ids));
  await journey.deploy(shown.id, withRoot(shown, root), {
    why: `Removes ${[...ids].join(', ')} from ${shown.id}, because it holds what a new resource of ${now.id} needs.`,
    warnings: [`Interrupts service: nothing does the work of ${first.id} until a later step makes its successor.`],
  });
};
