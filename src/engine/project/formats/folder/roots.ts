// Which templates of a folder are deployed by themselves, and which are nested in others.
import { parsedOnce } from '../../../document/parse/parsed-once.ts';
import { isGlob, matchesGlob, matchesPath } from '../../../base/glob.ts';
import { baseName, folderOf, stepsOf } from '../../../base/paths.ts';
import { textOf } from '../../../document/tree/scalars.ts';
import { child, itemsOf, nodeAt, stringNode, type Node, type SourceFile } from '../../../document/tree/tree.ts';
import { FileFinder, wantedPath } from '../../../expand/file-finder.ts';
import { piecesOf } from '../../../resolve/normal-form.ts';
import { choiceOf } from '../../../resolve/uses.ts';
import { resourcesOf, typeNameOf } from '../../../resource-types/resources.ts';
import { freeName } from '../../file-names.ts';
import { stackIdOf } from '../../select.ts';

/** By the types that nest a template: the property that names it. */
const ADDRESSES = new Map([
  ['AWS::CloudFormation::Stack', 'TemplateURL'],
  ['AWS::CloudFormation::StackSet', 'TemplateURL'],
  ['AWS::Serverless::Application', 'Location'],
]);

const branchesOf = (node: Node | undefined): (Node | undefined)[] =>
  choiceOf(node)?.branches.flatMap(branchesOf) ?? [node];

/** One way in which a template may nest another. */
interface Nesting {
  readonly file: SourceFile;
  /** A choice of the parent's form leads to it, so checking every choice covers it. */
  readonly isOffered: boolean;
}

const MOST_NAMES = 200;

/** The ends that an address may have. A part of the file's name that is not known is a star. */
function endsOf(address: Node, parameters: Node | undefined): string[] {
  const pieces = piecesOf(address);
  const last = pieces.findLastIndex((piece) => typeof piece === 'string' && piece.includes('/'));
  const [folder, ...rest] = pieces.slice(last);
  if (last < 0 || rest.length === 0 || typeof folder !== 'string') return [wantedPath(address)];
  const start = wantedPath(stringNode(`${folder}_`)).slice(0, -1);
  return rest.reduce(
    (ends, piece) => {
      const name = typeof piece === 'string' ? '' : textOf(child(piece.node, 'Ref'));
      const allowed = itemsOf(nodeAt(parameters, [name ?? '', 'AllowedValues'])).flatMap((item) => textOf(item) ?? []);
      const parts = typeof piece === 'string' ? [piece] : allowed.length > 0 ? allowed : ['*'];
      return ends.flatMap((end) => parts.map((part) => end + part)).slice(0, MOST_NAMES);
    },
    [start],
  );
}

function wantedBy(file: SourceFile): string[] {
  if (![...ADDRESSES.keys()].some((type) => file.text.includes(type))) return [];
  const { root } = parsedOnce(file);
  return [...resourcesOf(root).values()].flatMap((resource) => {
    const address = ADDRESSES.get(typeNameOf(resource));
    const asset = nodeAt(resource, ['Metadata', 'aws:asset:path']);
    return (address ? branchesOf(asset ?? nodeAt(resource, ['Properties', address])) : []).flatMap((branch) =>
      branch ? endsOf(branch, child(root, 'Parameters')) : [],
    );
  });
}

/** A bare `*.yaml` would take every template for a child. */
function matching(wanted: string, templates: readonly SourceFile[]): SourceFile[] {
  const inFolder = templates.filter(({ name }) => matchesPath(`**/${stepsOf(wanted).slice(-2).join('/')}`, name));
  if (!/[^*.-]\W*\.\w+$/.test(baseName(wanted))) return wanted.includes('/') ? inFolder : [];
  return inFolder.length > 0 ? inFolder : templates.filter(({ name }) => matchesGlob(baseName(wanted), baseName(name)));
}

/** Which of a folder's templates may nest which. */
export class Nestings {
  private readonly children = new Map<string, Nesting[]>();

  static async among(templates: readonly SourceFile[]): Promise<Nestings> {
    const nestings = new Nestings();
    const [first = { name: '', text: '' }, ...others] = templates;
    const finder = new FileFinder(first, others);
    for (const parent of templates) {
      const found: Nesting[] = [];
      for (const wanted of new Set(wantedBy(parent))) {
        const isOffered = !isGlob(wanted);
        const files = isOffered ? await finder.find(wanted, parent.name) : matching(wanted, templates);
        if (!isOffered || files.length === 1) found.push(...files.map((file) => ({ file, isOffered })));
      }
      nestings.children.set(
        parent.name,
        found.filter(({ file }) => file !== parent),
      );
    }
    return nestings;
  }

  /** These templates and all below them, by name. */
  below(names: Iterable<string>, onlyOffered = false): Set<string> {
    const all = new Set(names);
    for (const name of all)
      for (const { file, isOffered } of this.children.get(name) ?? [])
        if (isOffered || !onlyOffered) all.add(file.name);
    return all;
  }

  /** Those that none of the others nests, nor any of `deployed`. Of templates that only nest each other, the first. */
  rootsOf(templates: readonly SourceFile[], deployed: readonly string[] = []): SourceFile[] {
    const nested = new Set(templates.flatMap(({ name }) => this.children.get(name) ?? []).map(({ file }) => file));
    const roots = new Set<SourceFile>();
    const reached = this.below(deployed);
    for (const file of [...templates.filter((one) => !nested.has(one)), ...templates]) {
      if (reached.has(file.name)) continue;
      roots.add(file);
      for (const name of this.below([file.name])) reached.add(name);
    }
    return templates.filter((file) => roots.has(file));
  }
}

export const SAYS_NOTHING = /^(?:template|main|master|stack|root|cloudformation|cfn)$/i;

/** By file name, or by folder where the name says nothing or is not the only one. */
export function idsOf(templates: readonly string[]): string[] {
  const plain = templates.map(stackIdOf);
  const ids: string[] = [];
  for (const [index, id] of plain.entries()) {
    const folder = stackIdOf(`${folderOf(templates[index] ?? '').slice(0, -1)}.x`);
    const hasFolder = folderOf(templates[index] ?? '') !== '';
    const isShared = plain.indexOf(id) !== plain.lastIndexOf(id);
    const chosen = hasFolder && SAYS_NOTHING.test(id) ? folder : hasFolder && isShared ? `${folder}-${id}` : id;
    ids.push(freeName(chosen, ids));
  }
  return ids;
}
