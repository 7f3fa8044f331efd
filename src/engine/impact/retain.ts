// The patch that keeps a resource's data.
import { withoutAnchors } from '../document/tree/anchors.ts';
import { withEntry } from '../document/tree/edit.ts';
import { folderOf, relativePath } from '../base/paths.ts';
import type { JsonObject } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, nodeAt, stringNode, type Node, type Path } from '../document/tree/tree.ts';
import { formatPointer } from '../patch/language/path.ts';
import { operationNode, printOperations } from '../patch/write/write.ts';
import type { Resource, Stack } from '../pipeline/stack.ts';
import { usesOf } from '../resolve/uses.ts';
import { dependenciesOf } from '../resource-types/resources.ts';
import type { Remedy } from './model.ts';

type Entry = readonly [section: string, name: string];

/** What an entry of the old template refers to. */
function needsOf([section]: Entry, node: Node, { template }: Stack): Entry[] {
  const named = (name: string): Entry => [nodeAt(template, ['Parameters', name]) ? 'Parameters' : 'Resources', name];
  return [
    ...usesOf(node, section === 'Conditions').map(({ kind, name }): Entry =>
      kind === 'name' ? named(name) : [kind === 'condition' ? 'Conditions' : 'Mappings', name],
    ),
    ...dependenciesOf(node).map(named),
  ];
}

interface Restoring {
  readonly op: 'set' | 'unset';
  readonly path: Path;
  readonly value?: Node | undefined;
}

/** Puts a resource back, with all that it needs and the new version lacks. Nothing if patches cannot reach one of them. */
function restore(id: string, before: Stack, after: Stack): Restoring[] | undefined {
  const steps: Restoring[] = [];
  const wanted = new Map<string, Entry>([[`Resources ${id}`, ['Resources', id]]]);
  for (const entry of wanted.values()) {
    const [section, name] = entry;
    const isResource = section === 'Resources';
    const [old, next] = [before, after].map((stack) =>
      isResource ? stack.outcomes.get(name)?.node : nodeAt(stack.template, entry),
    );
    const isThere = isResource ? after.resources.has(name) : next !== undefined;
    if (!old || isThere) continue;
    const wasOff = isResource && !before.resources.has(name);
    if (wasOff && next) continue;
    if (next && !nodeAt(after.patched.root, entry)) return undefined;
    // What was deployed stays deployed, whatever its condition says now.
    const kept = isResource && !wasOff && old.kind === 'map' ? withEntry(old, 'Condition', undefined) : old;
    steps.push(
      next ? { op: 'unset', path: [...entry, 'Condition'] } : { op: 'set', path: entry, value: withoutAnchors(kept) },
    );
    const condition = wasOff ? textOf(child(old, 'Condition')) : undefined;
    const needs = needsOf(entry, next ?? kept, next ? after : before);
    for (const need of condition ? [...needs, ['Conditions', condition] as const] : needs)
      wanted.set(need.join(' '), need);
  }
  return steps;
}

/** `root` is the file of the root template, from which a patch names that of a nested stack. */
export function retainPatch(
  { id }: Resource,
  before: Stack,
  after: Stack,
  root: string,
  isRemoved: boolean,
): Remedy | undefined {
  const file: JsonObject = after.prefix ? { file: relativePath(folderOf(root), after.file) } : {};
  const print = (steps: readonly Restoring[]): string =>
    printOperations(
      steps.map(({ op, path, value }) => operationNode({ op, ...file, path: formatPointer(path) }, value)),
    );
  const retain = (key: string): Restoring => ({ op: 'set', path: ['Resources', id, key], value: stringNode('Retain') });
  if (!isRemoved) {
    const isWritten = nodeAt(after.patched.root, ['Resources', id]) !== undefined;
    return isWritten ? { title: 'Retain the old one', patch: print([retain('UpdateReplacePolicy')]) } : undefined;
  }
  const steps = after.resources.has(id)
    ? nodeAt(after.patched.root, ['Resources', id])
      ? []
      : undefined
    : restore(id, before, after);
  const title = `Keep it${steps && steps.length > 1 ? ' and what it refers to' : ''}, with DeletionPolicy: Retain`;
  return steps && { title, patch: print([...steps, retain('DeletionPolicy')]) };
}
