// A move where a refactor is refused: retain the resource, take it out of its stack, and import it.
import { child, mapNode, nodeAt, stringNode, type Node } from '../../document/tree/tree.ts';
import { packagingOf } from '../../parameters/packaging.ts';
import { DYNAMIC_OPENING } from '../../resolve/dynamic-reference.ts';
import { typeNameOf } from '../../resource-types/resources.ts';
import { retentionOf } from '../../review/retention.ts';
import { someOf } from '../../review/text.ts';
import {
  callTo,
  reads,
  referenceText,
  withAt,
  withBodies,
  withoutOutputs,
  withoutResources,
  withReferences,
  withResources,
  type Reference,
} from '../edits.ts';
import type { Imported, Journey, Lookup } from '../journey.ts';
import { textIn } from '../literals.ts';
import { pinImporters, pinOf, withLookups } from '../pins.ts';
import { Obstacle, rootOf, withRoot } from '../state.ts';
import { importKeyOf } from './movable.ts';
import { movedBody, movesText, newVersion, withPlaceholder, writtenBody, type Group } from './shared.ts';

export async function moveByImport(journey: Journey, group: Group): Promise<void> {
  const { source: id, moves, names } = group;
  const view = await journey.view();
  const [source, destination] = [view.get(id), view.find(group.destination)];
  if (destination && packagingOf(rootOf(destination)))
    throw new Obstacle(
      `${destination.id} names local files, and uploading them again is a change that an import does not take. Plan with --deployed, which has their addresses.`,
    );
  const ids = [...names.keys()];
  const listed = someOf(ids, 10);

  const physicalIds =
    source.stack.account?.facts.stacks.find(({ name }) => name === source.environment.stackName)?.resources ?? {};
  const lookups = new Map<string, Lookup>();
  const revealed = new Map<string, Reference>();
  /** What a reference comes to now: a name that the template spells out, or else what the script reads. */
  function present(reference: Reference): Imported['value'] {
    const body = nodeAt(rootOf(source), ['Resources', reference.name]);
    const key = reference.attribute ? undefined : importKeyOf(typeNameOf(body));
    const text = key && textIn(nodeAt(body, ['Properties', key]), source);
    // RDS lowers the case of an identifier.
    if (text && !text.includes(DYNAMIC_OPENING) && !key.startsWith('DB')) return { text };
    let lookup = lookups.get(referenceText(reference));
    if (!lookup) {
      lookup = { ...journey.lookUp('resource', id, reference.name), expected: physicalIds[reference.name]?.physicalId };
      if (reference.attribute) {
        lookup = { ...lookup, kind: 'output', name: lookup.key, expected: undefined };
        revealed.set(lookup.key, reference);
      }
      lookups.set(referenceText(reference), lookup);
    }
    return lookup;
  }
  const pinnedInto = (used: Set<Lookup>, reference: Reference): Node => {
    const value = present(reference);
    if ('text' in value) return stringNode(value.text);
    used.add(value);
    return pinOf(value);
  };

  const imported = moves.map((move): Imported => {
    const key = importKeyOf(move.type);
    writtenBody(source, move);
    if (!key)
      throw new Obstacle(`${move.type} is not known to be importable, so ${move.from.id} could be left in no stack.`);
    return { id: move.to.id, type: move.type, key, value: present({ name: move.from.id }) };
  });
  const [inSource, inDestination] = [new Set<Lookup>(), new Set<Lookup>()];
  const arriving = moves.map((move) => {
    const body = withReferences(movedBody(source, destination, move, group), ({ name, attribute }) => {
      if (names.has(name)) return callTo({ name: names.get(name) ?? name, attribute });
      return id !== group.destination && source.stack.resources.has(name)
        ? pinnedInto(inDestination, { name, attribute })
        : undefined;
    });
    return [move.to.id, withAt(body, ['DeletionPolicy'], stringNode('Retain'))] as const;
  });
  function without(root: Node): Node {
    const left = withoutOutputs(
      withoutResources(root, ids),
      (output, name) => revealed.has(name) || reads(output, names),
    );
    return withBodies(left, (body) =>
      withReferences(body, (to) => (names.has(to.name) ? pinnedInto(inSource, to) : undefined)),
    );
  }
  // The first step has to show each attribute that a later one writes out.
  without(rootOf(source));

  const leaving = source.exports.filter(({ value }) => reads(value, names));
  await pinImporters(journey, leaving);
  let retained = withPlaceholder(journey, source, ids);
  for (const resource of ids.flatMap((one) => source.stack.resources.get(one) ?? []))
    if (retentionOf(resource, 'DeletionPolicy') !== 'retained')
      retained = withAt(retained, ['Resources', resource.id, 'DeletionPolicy'], stringNode('Retain'));
  for (const [output, to] of revealed)
    retained = withAt(retained, ['Outputs', output], mapNode([['Value', callTo(to)]]));
  const prepared = withRoot(source, retained);
  if (prepared !== source)
    await journey.deploy(id, prepared, {
      why: `Prepares ${id} to let go of ${listed} without deleting anything, by DeletionPolicy: Retain.`,
    });

  await journey.deploy(id, withLookups(withRoot(prepared, without(rootOf(prepared))), [...inSource]), {
    why: `Takes ${listed} out of ${id}, which keeps what is retained, so that the next step can import it.`,
    lookups: [...lookups.values()],
    warnings: leaving.map(
      ({ name }) => `The export ${name} goes for now. That fails if a stack outside the project imports it.`,
    ),
    keepsValues: true,
    deletesNothing: true,
  });

  const home = journey.state.get(group.destination);
  const joined = home
    ? withRoot(home, withResources(rootOf(home), arriving))
    : newVersion((await journey.view(journey.target)).get(group.destination), arriving);
  if (home && arriving.some(([name]) => child(child(rootOf(home), 'Resources'), name)))
    throw new Obstacle('Its new logical id is in use.');
  await journey.deploy(group.destination, withLookups(joined, [...inDestination]), {
    why: `Imports what was retained, which completes the move of ${movesText(group)}.`,
    imported,
  });
}
