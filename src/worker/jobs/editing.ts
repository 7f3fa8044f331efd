// Help with writing. A job that writes operations returns the new text of the last patch file.
import {
  addOperation,
  cdkPathOf,
  changeOperation,
  complete,
  containerPath,
  damageOf,
  diffTrees,
  forFile,
  hover,
  inPatched,
  inResolved,
  isNoValue,
  itemsOf,
  nodeAt,
  offsetAt,
  operationsByName,
  parseDocument,
  pathAtOffset,
  placeOf,
  propertyRows,
  reach,
  removeOperation,
  resourcesOf,
  selectPath,
  starterOperation,
  stringNode,
  suggestKeys,
  typeNameOf,
  unwrapTemplate,
  withOperations,
  withOperationSwitched,
  withoutSuperseded,
  type Completion,
  type Hover,
  type Node,
  type Path,
  type Pointed,
  type PropertyRow,
  type SourceFile,
  type View,
} from '../../engine/index.ts';
import { renderingInView, sessionOf, type Request } from '../session.ts';
import { shownOf } from '../shown.ts';

export async function completeAt(request: Request, file: SourceFile, offset: number): Promise<Completion[]> {
  return complete(sessionOf(request).renderer, await renderingInView(request), file, offset);
}

export const hoverAt = async (request: Request, file: string, offset: number): Promise<Hover | undefined> =>
  hover(await renderingInView(request), file, offset);

export const switchOperation = withOperationSwitched;

/** The patched template in view, and what writes operations for it. */
async function authorOf(request: Request) {
  const { patched, failed, resolution, stack } = await renderingInView(request);
  if (!patched || failed) throw new Error('The result is out of date. Fix the errors under Problems first.');
  const aimed = (operation: Node): Node => forFile(operation, stack?.prefix ? patched.path : undefined);
  const write = (operations: readonly Node[], update = false): string =>
    written(request, operations.map(aimed), update);
  return { root: patched.root, patched, resolution, aimed, write };
}

function valueIn(text: string, name = 'The value'): Node {
  const { root, findings } = parseDocument(unwrapTemplate({ name, text }));
  const [fault] = findings;
  if (!root && fault)
    throw new Error(
      `${name} cannot be read${fault.span ? `, at line ${placeOf(fault.span).range.line}` : ''}: ${fault.message}`,
    );
  return root ?? stringNode('');
}

const ownFile = ({ recipe }: Request): SourceFile => recipe.patches.at(-1) ?? { name: 'patches.yaml', text: '' };

function written(request: Request, operations: readonly Node[], update: boolean): string {
  const file = ownFile(request);
  const text = withOperations(file, operations, update);
  if (text === undefined) throw new Error(`${file.name} has an error. Fix it first.`);
  return text;
}

/** The path, in the result as it is shown, of what is at the caret. */
export async function pathAt(request: Request, view: View, line: number, column: number): Promise<Path> {
  await authorOf(request);
  const shown = await shownOf(request, view);
  return shown ? pathAtOffset(shown, offsetAt(shown.document.file.text, line, column)) : [];
}

export interface Target extends Pointed {
  /** The path as an operation spells it. */
  readonly text: string;
}

export async function targetOf(request: Request, view: View, shownPath: Path): Promise<Target> {
  const { root, resolution } = await authorOf(request);
  const pointed =
    view === 'resolved' && resolution
      ? inResolved(root, resolution.root, shownPath, resolution.conditions)
      : inPatched(root, shownPath);
  return { ...pointed, text: selectPath(root, pointed.path) };
}

/** What an addition would go into. */
export interface Container {
  readonly path: Path;
  readonly text: string;
  readonly isList: boolean;
  readonly present: readonly string[];
  readonly suggested: readonly string[];
}

export async function containerAt(request: Request, pointed: Path): Promise<Container> {
  const { root } = await authorOf(request);
  const path = containerPath(root, pointed);
  const node = nodeAt(root, path);
  const present = node?.kind === 'map' ? [...node.entries.keys()] : [];
  const known = await suggestKeys(root, path).catch(() => []);
  const suggested = known.map(({ label }) => label).filter((key) => !present.includes(key));
  return { path, text: selectPath(root, path), isList: node?.kind === 'list', present, suggested };
}

export async function writeChange(request: Request, path: Path): Promise<string> {
  const { root, write } = await authorOf(request);
  return write([changeOperation(root, path, reach(root, path))]);
}

export async function writeRemoval(request: Request, path: Path): Promise<string> {
  const { root, write } = await authorOf(request);
  const operation = removeOperation(root, path);
  if (operation.entries.has('value') && isNoValue(reach(root, path))) throw new Error('This branch is empty already.');
  return write([operation]);
}

/** The first error that the removal would cause. */
export async function damageOfRemoving(request: Request, path: Path): Promise<string | undefined> {
  const { recipe } = request;
  const file = { name: ownFile(request).name, text: await writeRemoval(request, path) };
  return (await damageOf(sessionOf(request).renderer, recipe, [...recipe.patches.slice(0, -1), file]))?.message;
}

export async function writeAddition(request: Request, container: Path, key: string, yaml: string): Promise<string> {
  const { root, write } = await authorOf(request);
  const operation = addOperation(root, container, key, valueIn(yaml));
  if (!operation) throw new Error(`${key} is there already. Point at it to change its value.`);
  return write([operation]);
}

export interface ListedResource {
  readonly id: string;
  readonly type: string;
  readonly cdkPath: string | undefined;
}

export async function listResources(request: Request): Promise<ListedResource[]> {
  return [...resourcesOf((await authorOf(request)).root)]
    .filter(([, resource]) => typeNameOf(resource) !== '')
    .map(([id, resource]) => ({ id, type: typeNameOf(resource), cdkPath: cdkPathOf(resource) }));
}

export async function writeStarters(request: Request, ids: readonly string[]): Promise<string> {
  const { root, write } = await authorOf(request);
  return write(ids.map((id) => starterOperation(root, id)));
}

/** The operations that turn the patched template into `edited`. */
export async function writeDifference(request: Request, edited: string): Promise<string> {
  const { root, write } = await authorOf(request);
  const edits = diffTrees(root, valueIn(edited, 'The copy'));
  if (edits.length === 0)
    throw new Error('The copy says the same as the template. Comments and layout are not part of a patch.');
  return write(operationsByName(root, edits));
}

export const writeOperations = (request: Request, patch: string): string =>
  written(request, itemsOf(valueIn(patch)), true);

export const properties = async (request: Request, id: string, path: readonly string[]): Promise<PropertyRow[]> =>
  propertyRows((await authorOf(request)).root, id, path);

/** An empty text removes the property. */
export async function writeProperty(
  request: Request,
  id: string,
  inner: readonly string[],
  text: string,
  isText: boolean,
): Promise<string> {
  const { root, patched, aimed, write } = await authorOf(request);
  const path = ['Resources', id, 'Properties', ...inner];
  if (text !== '') {
    const value = isText && !/^![A-Z]\w+ /.test(text) ? stringNode(text) : valueIn(text);
    return write([changeOperation(root, path, value)], true);
  }
  const removal = removeOperation(root, path);
  return withoutSuperseded(ownFile(request), aimed(removal), patched.outcomes) ?? write([removal], true);
}
