// A move as a stack refactor: the deployed templates with the resources in their new places, and no other change.
import { child, mapNode, nodeAt, stringNode, type Node } from '../../document/tree/tree.ts';
import { isError } from '../../findings/problem.ts';
import { problemsOf } from '../../impact/coverage.ts';
import { sizeFindings } from '../../pipeline/output.ts';
import { packagingOf } from '../../parameters/packaging.ts';
import { usesOf } from '../../resolve/uses.ts';
import {
  callTo,
  freeId,
  importOf,
  reads,
  referenceIn,
  referenceText,
  withAt,
  withBodies,
  withoutOutputs,
  withoutResources,
  withReferences,
  withRenamed,
  withResources,
  type Reference,
} from '../edits.ts';
import type { Journey } from '../journey.ts';
import { carried, withImports } from '../literals.ts';
import { pinImporters } from '../pins.ts';
import { Obstacle, rootOf, withRoot, withVersion, type State } from '../state.ts';
import { addressOf, type Shown, type View } from '../view.ts';
import { movedBody, movesText, newVersion, withPlaceholder, writtenBody, type Group } from './shared.ts';

function refuseUnfit(shown: Shown): void {
  const root = rootOf(shown);
  const cause =
    (shown.environment.stackPolicy !== undefined && 'has a stack policy') ||
    (child(root, 'Transform') && 'has a transform') ||
    (packagingOf(root) && 'names local files') ||
    (sizeFindings(shown.template.text).length > 0 && 'is over 51,200 bytes');
  if (cause) throw new Obstacle(`A refactor is out, because ${shown.id} ${cause}.`);
}

/** The exports through which references come to cross between the two stacks. */
class Crossings {
  readonly added: { readonly stack: string; readonly output: string; readonly name: string; readonly to: Reference }[] =
    [];
  private readonly now: View;
  private readonly target: View;

  constructor(now: View, target: View) {
    [this.now, this.target] = [now, target];
  }

  /** Under the name that is deployed or that the target has, if there is one, so that no later step has to change it. */
  importOf(stack: string, to: Reference, leaving: readonly string[]): Node {
    const isIt = (other: Reference | undefined): boolean =>
      other !== undefined && referenceText(other) === referenceText(to);
    const offered = (view: View) =>
      view.find(stack)?.exports.find((one) => !one.output.includes('/') && isIt(referenceIn(one.value)));
    const known = this.added.find((one) => one.stack === stack && isIt(one.to)) ?? offered(this.now);
    if (known) return importOf(known.name);
    const [home, final] = [this.now.find(stack) ?? this.target.get(stack), offered(this.target)];
    const isFree = final && (!this.now.exportFor(home, final.name) || leaving.includes(final.name));
    const roots = this.now.find(stack) ? [rootOf(home)] : [];
    const output = freeId(
      isFree ? final.output : `Plan${referenceText(to).replaceAll(/\W/g, '')}`,
      ...roots.map((root) => mapNode([['Outputs', child(root, 'Outputs') ?? mapNode([])]])),
    );
    const name = isFree ? final.name : `${home.environment.stackName}-${output}`;
    this.added.push({ stack, output, name, to });
    return importOf(name);
  }

  exportedBy(stack: string, root: Node): Node {
    return this.added
      .filter((one) => one.stack === stack)
      .reduce((tree, { output, name, to }) => {
        const body = mapNode([
          ['Value', callTo(to)],
          ['Export', mapNode([['Name', stringNode(name)]])],
        ]);
        return withAt(tree, ['Outputs', output], body);
      }, root);
  }
}

async function acrossStacks(journey: Journey, group: Group): Promise<State> {
  const { names, moves } = group;
  const [view, target] = [await journey.view(), await journey.view(journey.target)];
  const [source, destination] = [view.get(group.source), view.find(group.destination)];
  const leaving = source.exports.filter(({ value }) => reads(value, names));
  const leavingNames = leaving.map(({ name }) => name);
  const crossings = new Crossings(view, target);
  const inDestination = (node: Node): Node =>
    withReferences(node, ({ name, attribute }) => {
      const id = names.get(name);
      if (id !== undefined) return callTo({ name: id, attribute });
      return source.stack.resources.has(name) ? crossings.importOf(source.id, { name, attribute }, []) : undefined;
    });
  // A stack cannot import from itself, so what it took from its new home, or from a resource that joins it, is at hand.
  function withoutOwnImports(node: Node, holder: Shown): Node {
    return withImports(node, holder, (name) => {
      const offer = view.exportFor(holder, name);
      if (!offer || (offer.stack !== group.destination && !leaving.includes(offer))) return undefined;
      const home = view.get(offer.stack);
      const written = nodeAt(rootOf(home), ['Outputs', offer.output, 'Value']);
      return written && home === source ? inDestination(carried(written, source, destination)) : written;
    });
  }
  const arriving = moves.map(
    (move) =>
      [move.to.id, withoutOwnImports(inDestination(movedBody(source, destination, move, group)), source)] as const,
  );
  const left = withoutOutputs(withoutResources(rootOf(source), [...names.keys()]), (output) => reads(output, names));
  const rewired = withBodies(left, (body) =>
    withReferences(body, ({ name, attribute }) => {
      const id = names.get(name);
      return id === undefined
        ? undefined
        : crossings.importOf(group.destination, { name: id, attribute }, leavingNames);
    }),
  );
  const base = destination ?? newVersion(target.get(group.destination), arriving);
  const joined = destination
    ? withResources(
        withBodies(rootOf(destination), (body) => withoutOwnImports(body, destination)),
        arriving,
      )
    : rootOf(base);
  return withVersion(
    withVersion(journey.state, source.id, withRoot(source, crossings.exportedBy(source.id, rewired))),
    group.destination,
    withRoot(base, crossings.exportedBy(group.destination, joined)),
  );
}

/** The forecast knows no refactor. So this holds it to AWS's rule: the same resources, configured as they were. */
async function verify(journey: Journey, next: State, group: Group): Promise<void> {
  const [before, after] = [await journey.view(), await journey.view(next)];
  const ends = new Map(group.moves.map(({ from, to }) => [addressOf(from.stack, from.id), addressOf(to.stack, to.id)]));
  const ids = [...new Set([group.source, group.destination])];
  const contents = (view: View, identityOf: (address: string) => string): string[] =>
    view.stacks
      .filter(({ id }) => ids.includes(id))
      .flatMap((shown) =>
        Array.from(shown.stack.resources.values(), ({ id, resolved }) => {
          const body = withAt(withAt(resolved, ['DependsOn'], undefined), ['Condition'], undefined);
          return `${identityOf(addressOf(shown.id, id))} ${view.meaningOf(shown, body, identityOf)}`;
        }),
      );
  const [was, is] = [contents(before, (at) => ends.get(at) ?? at), contents(after, (at) => at)];
  const other = was.find((one) => !is.includes(one)) ?? is.find((one) => !was.includes(one));
  if (other) throw new Obstacle(`A refactor would configure ${other.split(' ')[0]} differently.`);
  for (const id of ids) {
    const fault = problemsOf(before.find(id)?.rendering, after.get(id).rendering).find(isError)?.message;
    const unlinked = (await journey.linkFaults(id, next))[0]?.why;
    if (fault ?? unlinked) throw new Obstacle(`After a refactor: ${fault ?? unlinked}`);
  }
  if (
    after.get(group.source).providers.includes(group.destination) &&
    after.get(group.destination).providers.includes(group.source)
  )
    throw new Obstacle('After a refactor, the two stacks would import from each other.');
  for (const shown of after.stacks)
    for (const name of shown.imports)
      if (before.exportFor(shown, name) && !after.exportFor(shown, name))
        throw new Obstacle(`A refactor would take the export ${name} from ${shown.id}.`);
}

export async function moveByRefactor(journey: Journey, group: Group): Promise<void> {
  const { source: id, destination, moves, names } = group;
  const view = await journey.view();
  const stacks = [...new Set([id, destination])];
  for (const shown of stacks.flatMap((one) => view.find(one) ?? [])) refuseUnfit(shown);
  const bodies = moves.map((move) => writtenBody(view.get(id), move));
  const warnings: string[] = [];
  if (id !== destination) {
    if (bodies.some((body) => usesOf(body).some(({ name }) => /^AWS::Stack(?:Name|Id)$/.test(name))))
      throw new Obstacle("A refactor is out, because it reads its stack's name or id.");
    const source = view.get(id);
    const root = withPlaceholder(journey, source, [...names.keys()]);
    const why = `Adds a placeholder to ${id}, because a refactor may leave no stack empty.`;
    if (root !== rootOf(source)) await journey.deploy(id, withRoot(source, root), { why });
    const leaving = source.exports.filter(({ value }) => reads(value, names));
    const inUse = leaving.filter((offer) => view.importersOf(offer).some((one) => one.id !== destination));
    await pinImporters(journey, inUse);
    warnings.push(
      ...leaving.map(
        ({ name }) => `The export ${name} leaves ${id}. That fails if a stack outside the project imports it.`,
      ),
    );
  }
  const next =
    id === destination
      ? withVersion(journey.state, id, withRenamed(view.get(id), names))
      : await acrossStacks(journey, group);
  await verify(journey, next, group);
  const why = `${id === destination ? 'Renames' : 'Moves'} ${movesText(group)} and changes nothing else, so what is there is kept.`;
  await journey.take(next, { kind: 'refactor', stacks, why, warnings, moves });
}
