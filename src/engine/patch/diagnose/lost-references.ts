// What an operation's value refers to that a newer template no longer has.
import { excerpt } from '../../base/text.ts';
import { FN } from '../../document/tree/functions.ts';
import { sameValue } from '../../document/tree/plain.ts';
import { textOf } from '../../document/tree/scalars.ts';
import {
  child,
  childrenOf,
  entriesOf,
  itemsOf,
  mapNode,
  nodeAt,
  sourceText,
  type Node,
} from '../../document/tree/tree.ts';
import type { Fix } from '../../findings/problem.ts';
import { subParts } from '../../resolve/sub.ts';
import { resourcesOf, typeNameOf } from '../../resource-types/resources.ts';
import type { Patched } from '../apply/apply.ts';
import type { Operation } from '../language/operation.ts';
import { likelyEntry } from './likely-entry.ts';

/** What the entry `id` of the older template is called in the newer one, which lacks that id. */
export function newNameOf(section: string, id: string, older: Patched, newer: Patched): string | undefined {
  const former = nodeAt(older.original, [section, id]);
  const added = [...entriesOf(child(newer.original, section))].filter(
    ([name]) => !nodeAt(older.original, [section, name]),
  );
  const twins = added.filter(([, node]) => sameValue(node, former));
  return likelyEntry(mapNode(added), id, { former }) ?? (twins.length === 1 ? twins[0]?.[0] : undefined);
}

interface Reference {
  readonly sections: readonly string[];
  readonly name: string;
  /** The text that holds the name. */
  readonly node: Node;
  readonly isInSub?: true;
}

const NAMED = ['Resources', 'Parameters'];

/** By key: the sections in which its text, or the first item of its list, names an entry. */
const SECTIONS: ReadonlyMap<unknown, readonly string[]> = new Map([
  [FN.Ref, NAMED],
  [FN.GetAtt, NAMED],
  [FN.If, ['Conditions']],
  [FN.Condition, ['Conditions']],
  [FN.FindInMap, ['Mappings']],
  ['DependsOn', NAMED],
]);

const entryIn = (text: string): string => text.split('.', 1)[0] ?? '';

function referencesIn(node: Node, key: string | number | undefined): Reference[] {
  const deeper = [...childrenOf(node)].flatMap(([step, inner]) => referencesIn(inner, step));
  const first = child(node, 0) ?? node;
  if (key === FN.Sub) {
    const names = subParts(textOf(first) ?? '').flatMap((part) =>
      typeof part === 'string' || child(child(node, 1), part.name) ? [] : entryIn(part.name),
    );
    return [...names.map((name): Reference => ({ sections: NAMED, name, node: first, isInSub: true })), ...deeper];
  }
  const sections = SECTIONS.get(key);
  const texts = !sections ? [] : key === 'DependsOn' ? [node, ...itemsOf(node)] : [first];
  const own = texts.flatMap((one) =>
    sections && one.kind === 'scalar' ? { sections, name: entryIn(one.text), node: one } : [],
  );
  return [...own, ...deeper];
}

interface Lost extends Reference {
  readonly meant: string | undefined;
}

/** SAM starts the id of what it generates with that of its own resource. */
function samOwnerOf(name: string, root: Node): string | undefined {
  const owners = [...resourcesOf(root)].filter(
    ([id, resource]) => name.startsWith(id) && typeNameOf(resource).startsWith('AWS::Serverless::'),
  );
  return owners.map(([id]) => id).toSorted((a, b) => b.length - a.length)[0];
}

function lostIn(reference: Reference, older: Patched, newer: Patched): Lost[] {
  const { sections, name } = reference;
  const sectionOf = ({ root }: Patched, id: string): string | undefined =>
    sections.find((one) => nodeAt(root, [one, id]));
  const id = sectionOf(older, name) ? name : samOwnerOf(name, older.root);
  const section = id === undefined ? undefined : sectionOf(older, id);
  if (id === undefined || !section || sectionOf(newer, id) || sectionOf(newer, name)) return [];
  const renamed = newNameOf(section, id, older, newer);
  return [{ ...reference, meant: renamed && renamed + name.slice(id.length) }];
}

/** One edit that renames all the references, and keeps the text between them. */
function renamingFix(lost: readonly Lost[]): Fix | undefined {
  const nodes = [...new Set(lost.map(({ node }) => node))];
  const spans = nodes.flatMap(({ source }) => source ?? []).toSorted((a, b) => a.start - b.start);
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last || spans.some(({ fragment }) => fragment !== first.fragment)) return undefined;
  const parts = spans.map((span, at) => {
    const here = lost.filter(({ node }) => node.source === span);
    const pattern = here[0]?.isInSub ? /(?<=\$\{\s*)\w+/g : /(?<![!\w.])\w+/g;
    const renamed = sourceText(span).replaceAll(
      pattern,
      (word) => here.find(({ name }) => name === word)?.meant ?? word,
    );
    return first.fragment.text.slice(spans[at - 1]?.end ?? span.start, span.start) + renamed;
  });
  const title = `Change to ${excerpt([...new Set(lost.map(({ meant }) => meant))].join(', '))}`;
  return { title, span: { fragment: first.fragment, start: first.start, end: last.end }, text: parts.join('') };
}

export function lostReferences(
  { value, path }: Operation,
  older: Patched,
  newer: Patched,
): { message: string; fix: Fix | undefined } | undefined {
  const key = path.steps.findLast(({ kind, name }) => kind === 'name' && !/^(?:0|-)$/.test(name))?.name;
  const lost = (value ? referencesIn(value, key) : []).flatMap((reference) => lostIn(reference, older, newer));
  if (lost.length === 0) return undefined;
  const sentences = lost.map(
    ({ name, meant }) =>
      `Its value refers to ${excerpt(name)}, which the new template lacks.${meant ? ` It seems to be called ${meant} there.` : ''}`,
  );
  return { message: [...new Set(sentences)].join(' '), fix: renamingFix(lost.filter(({ meant }) => meant)) };
}
