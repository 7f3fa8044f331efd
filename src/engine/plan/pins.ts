// A value that is written out for a while, so that what it came from is free to change.
import { fromPlain } from '../document/tree/plain.ts';
import { nodeAt, stringNode, type Node } from '../document/tree/tree.ts';
import type { Offer } from '../pipeline/links.ts';
import { DYNAMIC_OPENING } from '../resolve/dynamic-reference.ts';
import { callTo, edited, withBodies } from './edits.ts';
import type { Journey, Lookup } from './journey.ts';
import { textIn, withImports } from './literals.ts';
import { rootOf, withRoot, type Version } from './state.ts';

/** How `deferred` names a parameter that the script fills in. */
export const FROM_SCRIPT = 'the script of the plan';

export const pinOf = ({ key }: Lookup): Node => callTo({ name: key });

/** Gives a template a parameter for each value that only AWS knows. */
export const withLookups = (version: Version, lookups: readonly Lookup[]): Version =>
  lookups.reduce((one, { key, name }) => {
    const declaration = fromPlain({ Type: 'String', Description: `Stands in for ${name} until a later step.` });
    const deferred = { ...one.environment.deferred, [key]: FROM_SCRIPT };
    return { ...edited(one, ['Parameters', key], declaration), environment: { ...one.environment, deferred } };
  }, version);

/** Deploys each importer with the present values in the place of these imports. */
export async function pinImporters(
  journey: Journey,
  offers: readonly Offer[],
  warnings: readonly string[] = [],
): Promise<void> {
  const view = await journey.view();
  for (const importer of new Set(offers.flatMap((offer) => view.importersOf(offer)))) {
    const taken = offers.filter((offer) => view.importersOf(offer).includes(importer));
    const lookups: Lookup[] = [];
    const values = new Map(
      taken.map(({ name, output, stack }): [string, Node] => {
        const text = textIn(nodeAt(rootOf(view.get(stack)), ['Outputs', output, 'Value']), view.get(stack));
        if (text !== undefined && !text.includes(DYNAMIC_OPENING)) return [name, stringNode(text)];
        const lookup = journey.lookUp('export', stack, name);
        lookups.push(lookup);
        return [name, pinOf(lookup)];
      }),
    );
    const root = withBodies(rootOf(importer), (body) => withImports(body, importer, (name) => values.get(name)));
    const why = `Gives ${importer.id} the present value of ${[...values.keys()].join(', ')} in the place of its import, because an export cannot change while it is imported.`;
    const version = withLookups(withRoot(importer, root), lookups);
    await journey.deploy(importer.id, version, { why, lookups, warnings, keepsValues: true });
    const awaited = [...(journey.awaited.get(importer.id) ?? []), ...taken.map(({ stack }) => stack)];
    journey.awaited = new Map(journey.awaited).set(importer.id, awaited);
  }
}
