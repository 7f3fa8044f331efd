// Finds the resources that a target matches, and says why when they are not the expected ones.
import { closeMatch, suggestion } from '../../base/close-match.ts';
import { warning, type Finding, type Fix } from '../../findings/problem.ts';
import { excerpt, plural } from '../../base/text.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, mapNode, type Node, type Path } from '../../document/tree/tree.ts';
import { resourcesOf } from '../../resource-types/resources.ts';
import { adviceOnOtherTemplates, EXPAND_ADVICE } from '../diagnose/generated-resources.ts';
import { isFunctionKey } from '../../document/tree/functions.ts';
import { houseRules } from '../house-rules/loaded.ts';
import { PatchFailure } from '../language/failure.ts';
import { isGlob, matchesGlob } from '../../base/glob.ts';
import { cdkPathOf, likelyEntry } from '../diagnose/likely-entry.ts';
import type { LoopBody, Pass } from './loop-passes.ts';
import { listed, spanOf, valueFix, type Operation, type Target, type TargetKey } from '../language/operation.ts';
import { targetFix } from '../diagnose/retarget.ts';

/** A resource as it is written, and the ids that it has when deployed: several, for the body of a loop. */
export interface Match {
  readonly path: Path;
  readonly ids: readonly string[];
}

const READERS: Readonly<Record<TargetKey, (id: string, resource: Node) => string | undefined>> = {
  id: (id) => id,
  type: (_, resource) => textOf(child(resource, 'Type')),
  cdkPath: (_, resource) => cdkPathOf(resource),
  holdsData: (_, resource) => houseRules()?.holdsData(resource).toString(),
};

export const targetValue = (key: TargetKey, id: string, resource: Node): string | undefined =>
  READERS[key](id, resource);

export function isTargeted(target: Target, id: string, resource: Node, matches = matchesGlob): boolean {
  if (resource.kind !== 'map') return false;
  for (const [key, glob] of target) {
    const value = targetValue(key, id, resource);
    if (value === undefined || !matches(glob, value)) return false;
  }
  return true;
}

const PLACEHOLDER = /[$&]\{[^}]*\}/g;

/** Whether the glob matches whatever is put in for the text's placeholders. */
const matchesAlways = (glob: string, text: string): boolean =>
  ['\0', '\0'.repeat(glob.length)].every((filling) => matchesGlob(glob, text.replaceAll(PLACEHOLDER, filling)));

/** Whether the fixed start and end of the two leave a match possible. */
function matchesSometimes(glob: string, text: string): boolean {
  const [wanted, fixed] = [glob.split(/[*?]/), text.split(PLACEHOLDER)];
  if (fixed.length === 1) return matchesGlob(glob, text);
  const [start = '', otherStart = '', end = '', otherEnd = ''] = [wanted[0], fixed[0], wanted.at(-1), fixed.at(-1)];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

export interface Matching {
  readonly matches: readonly Match[];
  /** The loops of which it matches only some passes. */
  readonly split: readonly { readonly body: LoopBody; readonly ids: readonly string[] }[];
  /** The loops whose list is not known, and of which it may match some passes. */
  readonly unsure: readonly LoopBody[];
}

export function matchTarget(root: Node, target: Target, loops: () => readonly LoopBody[]): Matching {
  const resources = resourcesOf(root);
  const id = target.get('id') ?? '*';
  const exact = isGlob(id) ? undefined : resources.get(id);
  const matches: Match[] = [];
  for (const [name, resource] of exact ? [[id, exact] as const] : resources)
    if (!isFunctionKey(name) && isTargeted(target, name, resource))
      matches.push({ path: ['Resources', name], ids: [name] });
  const [split, unsure]: [Matching['split'][number][], LoopBody[]] = [[], []];
  for (const body of exact ? [] : loops()) {
    const { path, passes, isKnown } = body;
    const matching = (how: typeof matchesGlob): Pass[] =>
      passes.filter((pass) => isTargeted(target, pass.id, pass.resource, how));
    const ids = matching(isKnown ? matchesGlob : matchesAlways).map((pass) => pass.id);
    if (ids.length > 0 && ids.length === passes.length) matches.push({ path, ids });
    else if (ids.length > 0) split.push({ body, ids });
    else if (!isKnown && matching(matchesSometimes).length > 0) unsure.push(body);
  }
  return { matches, split, unsure };
}

/** Fails where the operation cannot do what its target says. Warns where it may not. */
export function loopFindings({ node }: Operation, { split: [partial], unsure }: Matching): Finding[] {
  const span = spanOf(node, 'target');
  if (partial) {
    const { body, ids } = partial;
    const others = body.passes.map(({ id }) => id).filter((id) => !ids.includes(id));
    const message = `The target matches only some of what ${excerpt(body.loop)} makes: ${listed(ids)}, but not ${listed(others)}. A patch changes all passes of a loop or none. To change single ones, ${EXPAND_ADVICE}.`;
    throw new PatchFailure('patch-loop', message, span, undefined, 'expand');
  }
  return unsure.map(({ loop, path }) =>
    warning(
      'patch-loop',
      `The target may match some of what ${excerpt(loop)} makes (${excerpt(String(path.at(-1)))}), but the loop's list is not known here, so none of it is changed. To change single passes, ${EXPAND_ADVICE}.`,
      span,
      { setting: 'expand' },
    ),
  );
}

function meantFor(operation: Operation, key: TargetKey, glob: string, resources: Node): [string?, (Fix | undefined)?] {
  const target = operation.node.entries.get('target');
  const type = operation.target?.get('type');
  if (key === 'id' && !isGlob(glob)) {
    const former =
      type === undefined || isGlob(type) ? undefined : mapNode([['Type', child(target, 'type') ?? resources]]);
    const id = likelyEntry(resources, glob, { below: operation.path.steps, former });
    return id === undefined ? [] : [id, targetFix(operation, resources, id)];
  }
  const values = [...entriesOf(resources)].flatMap(([id, resource]) => targetValue(key, id, resource) ?? []);
  const meant = closeMatch(glob, values);
  return meant === undefined || target?.kind !== 'map' ? [] : [meant, valueFix(target, key, meant)];
}

function nothingMatches(operation: Operation, target: Target, roots: readonly Node[]): PatchFailure {
  const all = roots.flatMap((root) => [...resourcesOf(root)]);
  const written = operation.node.entries.get('target');
  const id = target.get('id');
  const ifNone = ' Add "expect: any" if none is fine.';
  const { advice: elsewhere, setting } = adviceOnOtherTemplates(
    operation,
    roots,
    id === undefined || isGlob(id) ? undefined : id,
  );
  for (const [key, glob] of target) {
    if (all.some(([name, resource]) => isTargeted(new Map([[key, glob]]), name, resource))) continue;
    const [meant, fix] = meantFor(operation, key, glob, mapNode(all));
    const lack =
      key === 'holdsData'
        ? `is ${glob === 'true' ? 'of a type that holds' : 'without'} data`
        : `has the ${key} "${excerpt(glob)}"`;
    const message = `No resource ${lack}.${suggestion(meant)}${elsewhere}${ifNone}`;
    return new PatchFailure('patch-target', message, child(written, key)?.source, fix, setting);
  }
  const message = `No resource matches all parts of the target.${elsewhere}${ifNone}`;
  return new PatchFailure('patch-target', message, spanOf(operation.node, 'target'), undefined, setting);
}

/** Why the resources that a target matched in `roots` are not as many as the operation expects. */
export function unmetExpectation(
  operation: Operation,
  target: Target,
  matched: readonly string[],
  roots: readonly Node[],
): PatchFailure | undefined {
  const { expect, node } = operation;
  if (expect === 'any' || matched.length === expect) return undefined;
  if (matched.length === 0) return nothingMatches(operation, target, roots);
  if (expect === undefined) return undefined;
  const isOpen = matched.some((id) => id.search(PLACEHOLDER) >= 0);
  const advice = isOpen
    ? ` A loop whose list is not known here counts once. To count its passes, ${EXPAND_ADVICE}.`
    : '';
  const message = `The target matches ${plural(matched.length, 'resource')} (${listed(matched)}), not ${expect}.${advice}`;
  return new PatchFailure('patch-target', message, spanOf(node, 'expect'), undefined, isOpen ? 'expand' : undefined);
}
