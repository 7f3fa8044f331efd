// Takes every move that was found, before any other change: by a refactor where AWS allows one, and else by import.
import { groupedBy } from '../../base/collections.ts';
import { nodeAt } from '../../document/tree/tree.ts';
import { typeNameOf } from '../../resource-types/resources.ts';
import { inDependencyOrder } from '../../resolve/order.ts';
import { retentionOf } from '../../review/retention.ts';
import { withoutResources } from '../edits.ts';
import type { Journey } from '../journey.ts';
import { rootOf, withRoot } from '../state.ts';
import type { Pair } from './find.ts';
import { moveByImport } from './import.ts';
import { canRefactor, importKeyOf } from './movable.ts';
import { moveByRefactor } from './refactor.ts';
import { withPlaceholder, type Group } from './shared.ts';

export interface Unmoved {
  readonly pair: Pair;
  readonly why: string;
}

const groupOf = (pairs: readonly [Pair, ...Pair[]]): Group => ({
  source: pairs[0].from.shown.id,
  destination: pairs[0].to.shown.id,
  names: new Map(pairs.map(({ from, to }) => [from.id, to.id])),
  moves: pairs.map(({ from, to }) => ({
    from: { stack: from.shown.id, id: from.id },
    to: { stack: to.shown.id, id: to.id },
    type: from.resource.type,
  })),
});

/** Making it anew would lose something, or go against what the project says. */
export const mustBeKept = ({ holdsData, isDeclared, from }: Pair): boolean =>
  holdsData || isDeclared === true || retentionOf(from.resource, 'DeletionPolicy') === 'retained';

/** Two of these write one setting of what they are attached to, so deleting the old one would undo the new one. */
const ATTACHED = /^AWS::(?:SQS::Queue|SNS::Topic|S3::Bucket|IAM::)Policy$/;

async function detach(journey: Journey, pairs: readonly Pair[]): Promise<Unmoved[]> {
  const unmoved: Unmoved[] = [];
  for (const group of groupedBy(pairs, ({ from }) => from.shown.id)) {
    const shown = (await journey.view()).get(group[0].from.shown.id);
    const ids = group.map(({ from }) => from.id);
    const why = await journey.whole(() =>
      journey.deploy(shown.id, withRoot(shown, withoutResources(withPlaceholder(journey, shown, ids), ids)), {
        why: `Removes ${ids.join(', ')} before its successor is made, because removing it afterwards would take the policy away again.`,
        warnings: [`Interrupts access: what ${ids.join(', ')} allows is not allowed until a later step.`],
      }),
    );
    if (why) unmoved.push(...group.map((pair) => ({ pair: { ...pair, isDeclared: true }, why })));
  }
  return unmoved;
}

function objectionTo({ from, to, type }: Pair): string | undefined {
  const { type: name } = from.resource;
  if ([from, to].some(({ id }) => id.includes('/')))
    return 'A plan does not move resources into, out of or within a nested stack.';
  if (typeNameOf(nodeAt(rootOf(from.shown), ['Resources', from.id])) !== name)
    return 'It is made by a transform or a loop, which a plan does not edit.';
  return canRefactor(type) || importKeyOf(name)
    ? undefined
    : `AWS does not refactor ${name}, and it is not known to be importable.`;
}

/** Moves between one pair of stacks. Where they fail together, those that must be kept are tried by themselves. */
async function takeGroup(journey: Journey, group: readonly [Pair, ...Pair[]]): Promise<Unmoved[]> {
  const noRefactor = canRefactor(group[0].type)
    ? await journey.whole(() => moveByRefactor(journey, groupOf(group)))
    : 'AWS does not refactor its type.';
  if (!noRefactor) return [];
  const [first, ...rest] = group.filter(({ from }) => importKeyOf(from.resource.type));
  const noImport = first && (await journey.whole(() => moveByImport(journey, groupOf([first, ...rest]))));
  const unmoved = group.flatMap((pair) => {
    const why = importKeyOf(pair.from.resource.type)
      ? noImport && `An import is out: ${noImport}`
      : 'Its type is not known to be importable.';
    return why ? { pair, why: `${noRefactor} ${why}` } : [];
  });
  const [kept, ...others] = group.filter(mustBeKept);
  if (!kept || unmoved.length < group.length || group.every(mustBeKept)) return unmoved;
  return [...unmoved.filter(({ pair }) => !mustBeKept(pair)), ...(await takeGroup(journey, [kept, ...others]))];
}

/** Gives those that could not be moved. */
export async function takeMoves(journey: Journey, pairs: readonly Pair[]): Promise<Unmoved[]> {
  const unmoved = pairs.flatMap((pair): Unmoved | [] => {
    const why = objectionTo(pair);
    return why ? { pair, why } : [];
  });
  const target = await journey.view(journey.target);
  const order = inDependencyOrder(journey.target.keys(), (id) => target.get(id).providers);
  const movable = pairs
    .filter((pair) => !objectionTo(pair))
    .toSorted((a, b) => order.indexOf(a.to.shown.id) - order.indexOf(b.to.shown.id));
  for (const group of groupedBy(movable, ({ from, to, type }) =>
    JSON.stringify([from.shown.id, to.shown.id, canRefactor(type)]),
  ))
    unmoved.push(...(await takeGroup(journey, group)));
  const attached = unmoved.flatMap(({ pair }) =>
    ATTACHED.test(pair.from.resource.type) &&
    !mustBeKept(pair) &&
    nodeAt(rootOf(pair.from.shown), ['Resources', pair.from.id])
      ? pair
      : [],
  );
  return [...unmoved, ...(await detach(journey, attached))];
}
