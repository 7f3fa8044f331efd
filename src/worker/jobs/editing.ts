// Help with writing. A job that writes operations returns the new text of the last patch file.
import {
  addOperation,
  changeOperation,
  complete,
  containerPath,
  diffTrees,
  editNode,
  hover,
  itemsOf,
  nodeAt,
  offsetAt,
  parseDocument,
  placeOf,
  pointedPath,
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
  type Completion,
  type Hover,
  type Node,
  type Path,
  type PropertyRow,
  type SourceFile,
  type View,
} from '../../engine/index.ts';
import { renderingOf, sessionOf, type Request } from '../session.ts';
import { shownOf } from '../shown.ts';

export async function completeAt(request: Request, file: SourceFile, offset: number): Promise<Completion[]> {
  return complete(sessionOf(request).renderer, await renderingOf(request), file, offset);
}

export const hoverAt = async (request: Request, file: string, offset: number): Promise<Hover | undefined> =>
  hover(await renderingOf(request), file, offset);

export const switchOperation = withOperationSwitched;

async function patchedRoot(request: Request): Promise<Node> {
  const { patched, failed } = await renderingOf(request);
  if (!patched || failed) throw new Error('The result is out of date. Fix the errors under Problems first.');
  return patched.root;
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

function written({ recipe }: Request, operations: readonly Node[], update = false): string {
  const file = recipe.patches.at(-1) ?? { name: 'patches.yaml', text: '' };
  const text = withOperations(file, operations, update);
  if (text === undefined) throw new Error(`${file.name} has an error. Fix it first.`);
  return text;
}

export interface Pointed {
  readonly path: Path;
  readonly text: string;
  /** What an addition would go into. */
  readonly container: { readonly text: string; readonly isList: boolean; readonly keys: readonly string[] };
}

export async function pointAt(request: Request, view: View, line: number, column: number): Promise<Pointed> {
  const root = await patchedRoot(request);
  const shown = await shownOf(request, view);
  const path = shown ? pointedPath(shown, root, offsetAt(shown.document.file.text, line, column)) : [];
  const container = containerPath(root, path);
  const keys = (await suggestKeys(root, container).catch(() => []))
    .map(({ label }) => label)
    .filter((key) => !nodeAt(root, [...container, key]));
  return {
    path,
    text: selectPath(root, path),
    container: { text: selectPath(root, container), isList: nodeAt(root, container)?.kind === 'list', keys },
  };
}

export async function writeChange(request: Request, path: Path): Promise<string> {
  const root = await patchedRoot(request);
  return written(request, [changeOperation(root, path, reach(root, path))]);
}

export const writeRemoval = async (request: Request, path: Path): Promise<string> =>
  written(request, [removeOperation(await patchedRoot(request), path)]);

export async function writeAddition(request: Request, path: Path, key: string, yaml: string): Promise<string> {
  const root = await patchedRoot(request);
  return written(request, [addOperation(root, containerPath(root, path), key, valueIn(yaml))]);
}

export async function listResources(request: Request): Promise<{ id: string; type: string }[]> {
  return [...resourcesOf(await patchedRoot(request))]
    .filter(([id]) => !id.startsWith('Fn::'))
    .map(([id, resource]) => ({ id, type: typeNameOf(resource) }));
}

export async function writeStarters(request: Request, ids: readonly string[]): Promise<string> {
  const root = await patchedRoot(request);
  return written(
    request,
    ids.map((id) => starterOperation(root, id)),
  );
}

/** The operations that turn the patched template into `edited`. */
export async function writeDifference(request: Request, edited: string): Promise<string> {
  const edits = diffTrees(await patchedRoot(request), valueIn(edited, 'The copy'));
  if (edits.length === 0)
    throw new Error('The copy says the same as the template. Comments and layout are not part of a patch.');
  return written(request, edits.map(editNode));
}

export const writeOperations = (request: Request, patch: string): string =>
  written(request, itemsOf(valueIn(patch)), true);

export const properties = async (request: Request, id: string, path: readonly string[]): Promise<PropertyRow[]> =>
  propertyRows(await patchedRoot(request), id, path);

/** An empty text removes the property. */
export async function writeProperty(
  request: Request,
  id: string,
  inner: readonly string[],
  text: string,
  isText: boolean,
): Promise<string> {
  const root = await patchedRoot(request);
  const path = ['Resources', id, 'Properties', ...inner];
  const value = isText && !/^![A-Z]\w+ /.test(text) ? stringNode(text) : valueIn(text);
  return written(request, [text === '' ? removeOperation(root, path) : changeOperation(root, path, value)], true);
}
