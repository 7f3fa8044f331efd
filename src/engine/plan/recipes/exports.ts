// An export in use that goes or changes.
import { child, nodeAt, type Node } from '../../document/tree/tree.ts';
import type { Offer } from '../../pipeline/links.ts';
import { usesOf } from '../../resolve/uses.ts';
import { freeId, reads, withAt, withDependencies } from '../edits.ts';
import { carried } from '../literals.ts';
import { pinImporters } from '../pins.ts';
import { rootOf, withRoot } from '../state.ts';
import type { Recipe, Stuck } from './model.ts';

const offersIn = ({ now, faults }: Stuck): Offer[] =>
  now.exports.filter(({ output }) => faults.some(({ resource }) => resource.replace('Outputs.', '') === output));

/** The new version, which still has the old exports and what they are made of, so that the importers can change over. */
export const keepExports: Recipe = async (stuck) => {
  const { journey, now, target } = stuck;
  const final = await journey.view(journey.target);
  const offers = offersIn(stuck);
  const isWanted = ({ name }: Offer): boolean =>
    final.exportFor(now, name) !== undefined || final.stacks.some(({ imports }) => imports.has(name));
  if (!target || offers.length === 0 || offers.some(isWanted)) return;
  let root = rootOf(target);
  function keep(section: string, id: string, as: string): void {
    const written = nodeAt(rootOf(now), [section, id]);
    if (!written) return;
    const isThere = (one: string): string | undefined => (target?.stack.resources.has(one) ? one : undefined);
    const body: Node = carried(withDependencies(withAt(written, ['Condition'], undefined), isThere), now, target);
    root = withAt(root, [section, as], body);
    for (const { name } of usesOf(body)) if (!child(child(root, 'Resources'), name)) keep('Resources', name, name);
  }
  for (const { output } of offers)
    keep('Outputs', output, nodeAt(root, ['Outputs', output]) ? freeId(`${output}Old`, root) : output);
  const names = offers.map(({ name }) => name).join(', ');
  await journey.deploy(now.id, withRoot(target, root), {
    why: `Updates ${now.id} but keeps the export ${names}, which cannot go until nothing imports it.`,
  });
};

/** The importers hold the old value by themselves while the export changes. */
export const pinExports: Recipe = async (stuck) => {
  const { journey, now } = stuck;
  const [view, final] = [await journey.view(), await journey.view(journey.target)];
  // An import that nothing will answer is a fault of the new version, and no step mends it.
  const offers = offersIn(stuck).filter(
    (offer) =>
      final.exportFor(now, offer.name) ??
      !view.importersOf(offer).some(({ id }) => final.find(id)?.imports.has(offer.name)),
  );
  const warnings = offers
    .filter(({ value }) => reads(value, now.stack.resources))
    .map(
      ({ name }) =>
        `May interrupt service: until it gets its import back, it uses the old value of ${name}, whose resource ${now.id} may delete before then.`,
    );
  await pinImporters(journey, offers, warnings);
};
