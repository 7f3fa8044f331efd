// `get-template` prints a `?` for each character outside ASCII, though the resources have the real text.
import { remembered } from '../base/remembered.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { unwrapTemplate } from '../document/parse/unwrap.ts';
import { printDocument } from '../document/print/print.ts';
import { mapChildren } from '../document/tree/edit.ts';
import { childrenOf, mapNode, stringNode, type Node, type SourceFile } from '../document/tree/tree.ts';
import type { Recipe } from '../project/recipe.ts';

const NOT_ASCII = /[^\0-\x7f]/gu;

function* textsIn(node: Node | undefined): Generator<string> {
  if (node?.kind === 'scalar') yield node.text;
  else if (node && !node.alias)
    for (const [step, inner] of childrenOf(node)) {
      yield String(step);
      yield* textsIn(inner);
    }
}

const spellingsIn = remembered((file: SourceFile): string[] =>
  file.text.search(NOT_ASCII) < 0
    ? []
    : [...textsIn(parseDocument(file).root)].filter((text) => text.search(NOT_ASCII) >= 0),
);

const unwrapped = remembered(unwrapTemplate);

const isLossy = (file: SourceFile): boolean => unwrapped(file).hasLostCharacters ?? false;

type Originals = ReadonlyMap<string, string>;

function restored(node: Node, originals: Originals): Node {
  if (node.kind === 'scalar') {
    const text = originals.get(node.text);
    return text === undefined ? node : { ...stringNode(text), tag: node.tag };
  }
  if (node.alias) return node;
  if (node.kind === 'map' && [...node.entries.keys()].some((key) => originals.has(key)))
    return mapNode([...node.entries].map(([key, value]) => [originals.get(key) ?? key, restored(value, originals)]));
  return mapChildren(node, (inner) => restored(inner, originals));
}

/** `spellings` is a list as JSON, so that the answer is kept while the user edits other text. */
const restoredFile = remembered((file: SourceFile, spellings: string): SourceFile => {
  const originals = new Map((JSON.parse(spellings) as string[]).map((text) => [text.replaceAll(NOT_ASCII, '?'), text]));
  const document = parseDocument(unwrapped(file));
  const root = document.root && restored(document.root, originals);
  return root && root !== document.root ? { name: file.name, text: printDocument(document, root) } : file;
});

/** The deployed version, in which each text that the new one would be printed as is the new one's. `names` are the files that changed. */
export function withLostCharacters(old: Recipe, next: Recipe): { recipe: Recipe; names: string[] } {
  const files = [old.template, ...old.extras];
  if (!files.some(isLossy)) return { recipe: old, names: [] };
  const spellings = JSON.stringify(
    [next.template, ...next.patches, ...next.extras].flatMap((file) => spellingsIn(file)),
  );
  const all = files.map((file) => (isLossy(file) ? restoredFile(file, spellings) : file));
  const [template = old.template, ...extras] = all;
  const names = all.flatMap((file, index) => (file === files[index] ? [] : file.name));
  return { recipe: names.length > 0 ? { ...old, template, extras } : old, names };
}
