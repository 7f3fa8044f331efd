// Tells who made two versions of a template's text differ at a place: a patch, or the template's author.
import { groupBy } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import { callOf, FN } from '../document/tree/functions.ts';
import { child, itemsOf, nodeAt, nodesAlong, type Node, type Path, type Step } from '../document/tree/tree.ts';
import type { Change } from '../patch/apply/change.ts';
import type { Stack } from '../pipeline/stack.ts';
import { isNoValue, stepsIn } from '../resolve/context.ts';
import { isSame } from '../resolve/normal-form.ts';
import { choiceOf } from '../resolve/uses.ts';
import { describePath, placeAt } from './describe.ts';
import type { Link } from './model.ts';
import { startedBy, type Shift } from './shift.ts';

/** Where a resolved value is written. */
export interface Site {
  readonly path: Path;
  readonly node: Node | undefined;
  /** The conditions that chose the way there. */
  readonly switches: readonly string[];
  /** The patch operations that wrote it, or something around it. */
  readonly patches: readonly Step[];
}

const isPatch = ({ kind }: Step): boolean => kind === 'patch';
const patchesOn = (node: Node | undefined): Step[] => node?.steps?.filter(isPatch) ?? [];

function intoBranch(site: Site, stack: Stack): Site {
  const choice = choiceOf(site.node);
  const value = choice && stack.conditions.get(choice.condition);
  if (!choice || value === undefined) return site;
  const branch = value ? 1 : 2;
  const inner = into(into(site, FN.If), branch);
  return intoBranch({ ...inner, switches: [...site.switches, choice.condition] }, stack);
}

function into(site: Site, step: string | number): Site {
  const node = child(site.node, step);
  return { ...site, path: [...site.path, step], node, patches: [...site.patches, ...patchesOn(node)] };
}

/** An item that a condition leaves out has no index in the resolved list. `leftOut` names those conditions. */
function itemIn(list: Site, step: string | number, stack: Stack): { item: Site; leftOut: string[] } {
  const written = itemsOf(list.node);
  const leftOut: string[] = [];
  let index = Number(step);
  for (const [at, node] of written.entries()) {
    const branch = callOf(node) && intoBranch(into(list, at), stack);
    if (!branch || !isNoValue(branch.node)) continue;
    leftOut.push(...branch.switches.slice(list.switches.length));
    if (at <= index) index++;
  }
  return { item: into(list, written.length > 0 ? index : step), leftOut };
}

/** Follows a path of a resolved entry into the written one, through decided `If`s and as far as the first other call. */
export function siteOf(stack: Stack, entry: Path, node: Node | undefined, path: Path): Site {
  const around = nodesAlong(stack.template, entry).flatMap(patchesOn);
  let site: Site = { path: entry, node, switches: [], patches: [...around, ...patchesOn(node)] };
  for (const [at, step] of path.entries()) {
    site = intoBranch(site, stack);
    if (callOf(site.node)) return site;
    const { item, leftOut } = itemIn(site, step, stack);
    site = at === path.length - 1 ? { ...item, switches: [...item.switches, ...leftOut] } : item;
  }
  return intoBranch(site, stack);
}

const titleOf = ({ name, detail }: Step): string => `${name} ${detail}`.trim();
const notAmong = (mine: readonly Step[], theirs: readonly Step[]): Step[] =>
  mine.filter((step) => !theirs.some((other) => titleOf(other) === titleOf(step)));

const appliedIn =
  (stack: Stack) =>
  (step: Step): Link => ({
    kind: 'patch',
    name: titleOf(step),
    detail: '',
    by: 'patch',
    place: placeAt(stack, step.span),
  });
const withdrawn = (step: Step): Link => ({
  kind: 'patch',
  name: titleOf(step),
  detail: 'no longer applies',
  by: 'patch',
});

const keyOf = (steps: Path): string => steps.slice(0, 2).join('/');

const removalsByEntry = remembered((changes: readonly Change[]) => {
  const removals = changes.filter(({ op }) => op === 'remove');
  return groupBy(removals, ({ path }) => keyOf(path));
});

/** The operations that removed something at a path or inside it. In a list, any item's removal may be that of this one. */
function removalsAt({ changes }: Stack, path: Path): Step[] {
  const byEntry = removalsByEntry(changes);
  const overlaps = ({ path: other }: Change): boolean =>
    other.every(
      (step, at) =>
        at >= path.length || String(step) === String(path[at]) || (typeof step === 'number' && at === other.length - 1),
    );
  return [...(byEntry.get(String(path[0])) ?? []), ...(byEntry.get(keyOf(path)) ?? [])]
    .filter(overlaps)
    .map(({ step }) => step);
}

/** Whether the template, before any patch, has at a place what the other version has there. */
function isWrittenIn({ patched: { original } }: Stack, { path, node }: Site): boolean {
  const siblings = typeof path.at(-1) === 'number' ? itemsOf(nodeAt(original, path.slice(0, -1))) : undefined;
  return siblings ? siblings.some((item) => isSame(item, node)) : nodeAt(original, path) !== undefined;
}

/** Nothing where both are written alike. */
export function editBetween(before: Stack, after: Stack, old: Site, next: Site): Shift | undefined {
  if (isSame(old.node, next.node)) return undefined;
  const { path } = next.node ? next : old;
  const detail = !old.node ? 'is added' : next.node ? 'is edited' : 'is removed';
  const edit: Link = {
    kind: 'template',
    name: describePath(path),
    detail,
    by: 'template',
    place: placeAt(after, next.node?.source),
  };
  const [removed, restored] = [removalsAt(after, path), removalsAt(before, path)];
  const applied = appliedIn(after);
  const blame = (links: Link[]): Shift => startedBy(...(links.length > 0 ? links : [edit]));
  if (next.patches.length > 0) {
    const fresh = notAmong(next.patches, old.patches);
    return blame((fresh.length > 0 ? fresh : next.patches).map(applied));
  }
  if (old.patches.length > 0) return blame(old.patches.map(withdrawn));
  if (!next.node)
    return blame(removed.length > 0 && isWrittenIn(after, old) ? notAmong(removed, restored).map(applied) : []);
  if (!old.node)
    return blame(restored.length > 0 && isWrittenIn(before, next) ? notAmong(restored, removed).map(withdrawn) : []);

  const [was, is] = [
    [...stepsIn(old.node).filter(isPatch), ...restored],
    [...stepsIn(next.node).filter(isPatch), ...removed],
  ];
  const inside = [...notAmong(is, was).map(applied), ...notAmong(was, is).map(withdrawn)];
  const isAuthored = !isSame(nodeAt(before.patched.original, old.path), nodeAt(after.patched.original, next.path));
  // With nothing else to explain it, an operation that both sides have was itself edited.
  const edited = inside.length === 0 && !isAuthored ? is.map(applied) : [];
  return blame([...inside, ...edited, ...(isAuthored ? [edit] : [])]);
}
