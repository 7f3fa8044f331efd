// Completion in the template and in patch files.
import { uniqueBy } from '../base/collections.ts';
import { FN, isFunctionKey } from '../document/tree/functions.ts';
import { DocumentReader } from '../document/parse/parse.ts';
import { printInline } from '../document/print/print.ts';
import { excerpt } from '../base/text.ts';
import { quote, textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, mapNode, type Node, type Path, type SourceFile } from '../document/tree/tree.ts';
import { Draft } from '../patch/apply/draft.ts';
import { helpFor, isNameIn, namesIn, OPERATION_KEYS, OPERATIONS, TARGET_KEYS } from '../patch/language/language.ts';
import { formatDotted, formatPointer, isPointer } from '../patch/language/path.ts';
import { selectable } from '../patch/apply/selector.ts';
import { targetValue } from '../patch/apply/target.ts';
import type { Rendering, Renderer } from '../pipeline/render.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import { suggestKeys, suggestValues, type Suggestion } from '../resource-types/suggest.ts';
import { caretsAt, type Caret } from './caret.ts';
import { sitesOf, spotsOf, stepsIn, templatesOf, valuePathOf, type Site } from './operation-site.ts';
import { selectorOf } from '../patch/write/select-path.ts';

export interface Completion extends Suggestion {
  readonly insert: string;
  /** How many characters before the caret it replaces. */
  readonly replaces: number;
  /** And how many after it: the rest of a selector, up to its bracket. */
  readonly replacesAfter?: number;
}

const word = (label: string, kind: Suggestion['kind'] = 'value', detail?: string): Suggestion => ({
  label,
  kind,
  detail,
});
const explained =
  (kind: Suggestion['kind']) =>
  (label: string): Suggestion => ({ label, kind, documentation: helpFor(label) });

function completed(
  { typed, isKey, node, path, needsColon, needsQuotes }: Caret,
  suggestions: readonly Suggestion[],
): Completion[] {
  const isSub = path.slice(-2).includes(FN.Sub) && !isKey;
  const variable = isSub ? /\$\{([\w.:]*)$/.exec(typed)?.[1] : undefined;
  if (isSub && variable === undefined) return [];
  return suggestions
    .filter(({ label }) => !isKey || !child(node, label))
    .map((suggestion) => {
      const text = needsQuotes ? quote(suggestion.label) : suggestion.label;
      return { ...suggestion, insert: needsColon ? `${text}: ` : text, replaces: (variable ?? typed).length };
    });
}

const inTree = (root: Node | undefined, path: Path, caret: Caret): Promise<Suggestion[]> =>
  (caret.isKey ? suggestKeys : suggestValues)(root, path);

/** Each item's selector is tried on all the others. */
const MAX_SELECTED_ITEMS = 1000;

async function pathCompletions(site: Site, { typed, ahead }: Caret): Promise<Completion[]> {
  const op = textOf(child(site.item, 'op'));
  const pointer = typed === '' ? isNameIn(OPERATIONS, op) && OPERATIONS[op].isRfc : isPointer(typed);
  const last = (pointer ? /\/?[^/]*$/ : /(?:\[(?:\\.|[^\]\\])*|\.?(?:\\.|[^.[\]\\])*)$/).exec(typed)?.[0] ?? '';
  const head = typed.slice(0, typed.length - last.length);
  const steps = stepsIn(head);
  const spots = steps ? spotsOf(site, steps).slice(0, 50) : [];
  const spell = (name: string): string =>
    pointer ? formatPointer([name]) : (head && '.') + formatDotted([{ kind: 'name', name }]);
  const replacesAfter = last.startsWith('[') ? (/^(?:\\.|[^[\]\\])*\]/.exec(ahead)?.[0].length ?? 0) : 0;
  const found = new Map<string, Completion>();
  const add = (insert: string, suggestion: Suggestion): void => {
    // A separator that is already typed stays, so that the editor filters on the name alone.
    const kept = /^[./]/.test(last) && insert.startsWith(last.charAt(0)) ? 1 : 0;
    found.set(insert, {
      ...found.get(insert),
      ...suggestion,
      insert: insert.slice(kept),
      replaces: last.length - kept,
      replacesAfter,
    });
  };
  for (const { path, node } of spots) {
    for (const suggestion of await suggestKeys(site.root, path))
      if (!found.has(spell(suggestion.label))) add(spell(suggestion.label), { ...suggestion, preferred: false });
    const items = node?.kind === 'list' && node.items.length <= MAX_SELECTED_ITEMS ? selectable(node) : [];
    for (const [step, inner] of node ? childrenOf(node) : []) {
      const detail =
        path.join() === 'Resources'
          ? typeNameOf(inner)
          : inner.kind === 'scalar'
            ? excerpt(printInline(inner), 40)
            : undefined;
      const selector =
        node?.kind === 'list' && !pointer
          ? (selectorOf(items, inner) ?? { kind: 'index' as const, name: String(step) })
          : undefined;
      const insert = selector ? formatDotted([selector]) : spell(String(step));
      add(insert, { label: selector ? insert : String(step), kind: 'property', detail, preferred: true });
    }
    if (node?.kind === 'list' && pointer) add('/-', word('-', 'value', 'after the last item'));
  }
  return [...found.values()];
}

/** The template with the value in its place, so that a new resource's own Type counts. */
function withValue(root: Node, path: Path, value: Node | undefined): Node {
  if (!value || path[0] !== 'Resources' || path.length > 2) return root;
  const draft = new Draft(root);
  const resources = path.length === 2 ? mapNode([...resourcesOf(root), [String(path[1]), value]]) : value;
  draft.apply({ op: 'add', path: ['Resources'], value: resources });
  return draft.seal();
}

async function inPatch(rendering: Rendering, caret: Caret): Promise<Completion[]> {
  const [index, key, ...inner] = caret.path;
  const sites = typeof index === 'number' ? sitesOf(rendering, caret.document, index) : [];
  const [site] = sites;
  // `when` and `!Input` read the root, whichever template the operation is for.
  const root = child(site?.item, 'file') ? templatesOf(rendering)[0]?.root : site?.root;
  const entriesIn = (section: string, kind: Suggestion['kind']): Suggestion[] =>
    Array.from(entriesOf(child(root, section)).keys(), (name) => word(name, kind));
  const op = textOf(child(site?.item, 'op'));
  const isPathless = isNameIn(OPERATIONS, op) && OPERATIONS[op].isPathless;
  const keys = namesIn(OPERATION_KEYS).filter((name) => !isPathless || (name !== 'path' && name !== 'from'));
  if (key === undefined)
    return completed(caret, caret.isKey && index !== undefined ? keys.map(explained('property')) : []);
  if (key === 'op') return completed(caret, namesIn(OPERATIONS).map(explained('value')));
  if (key === 'raw' || key === 'enabled') return completed(caret, [word('true'), word('false')]);
  if (key === 'expect') return completed(caret, [word('any'), word('1')]);
  if (key === 'file')
    return completed(caret, [
      ...templatesOf(rendering).map(({ path }) => word(path)),
      word('"*"', 'value', 'every template'),
    ]);
  if (!site) return [];
  if (key === 'path' || key === 'from') {
    const found = await Promise.all(sites.map((one) => pathCompletions(one, caret)));
    return uniqueBy(found.flat(), ({ insert }) => insert);
  }
  if (caret.node.tag === '!Input' || (key === 'when' && inner.at(-1) === 'Ref'))
    return completed(caret, entriesIn('Parameters', 'parameter'));
  if (key === 'when') return completed(caret, entriesIn('Conditions', 'condition'));
  if (key === 'target') {
    const part = namesIn(TARGET_KEYS).find((name) => name === inner[0]);
    if (!part) return completed(caret, caret.isKey ? namesIn(TARGET_KEYS).map(explained('property')) : []);
    if (part === 'holdsData') return completed(caret, [word('true'), word('false')]);
    const resources = sites.flatMap((one) => [
      ...[...resourcesOf(one.root)].filter(([id]) => !isFunctionKey(id)),
      ...one
        .loops()
        .flatMap(({ passes }) => (part === 'id' ? [] : passes.map(({ id, resource }) => [id, resource] as const))),
    ]);
    const words = resources.flatMap(([id, resource]) => {
      const label = targetValue(part, id, resource);
      return label ? word(label, 'resource', part === 'id' ? typeNameOf(resource) : undefined) : [];
    });
    return completed(
      caret,
      uniqueBy(words, ({ label }) => label),
    );
  }
  const base = key === 'value' ? valuePathOf(site) : undefined;
  return base
    ? completed(caret, await inTree(withValue(site.root, base, child(site.item, 'value')), [...base, ...inner], caret))
    : [];
}

export async function complete(
  renderer: Renderer,
  rendering: Rendering,
  file: SourceFile,
  offset: number,
): Promise<Completion[]> {
  const isPatch = rendering.recipe.patches.some(({ name }) => name === file.name);
  if (!isPatch && !rendering.isCloudFormation && rendering.template?.root) return [];
  for (const caret of caretsAt(new DocumentReader(renderer.reader.templates), file, offset)) {
    const found = isPatch
      ? await inPatch(rendering, caret)
      : completed(caret, await inTree(caret.document.root, caret.path, caret));
    if (found.length > 0) return found;
  }
  return [];
}
