// Help with writing. A job that writes operations returns the new text of the last patch file.
import {
  addOperation,
  changeOperation,
  containerPath,
  editOperations,
  forFile,
  removeOperation,
  starterOperation,
  withOperationSwitched,
} from '../assist/author.ts';
import { complete, type Completion } from '../assist/complete.ts';
import { damageOf } from '../assist/damage.ts';
import { pathAtOffset } from '../assist/explain.ts';
import { hover, type Hover } from '../assist/hover.ts';
import { inPatched, inResolved, type Pointed } from '../assist/point.ts';
import { propertyRows, type PropertyRow } from '../assist/typed-overrides.ts';
import { offsetAt } from '../document/cursor.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { unwrapTemplate } from '../document/parse/unwrap.ts';
import { callOf } from '../document/tree/functions.ts';
import { itemsOf, nodeAt, stringNode, type Node, type Path, type SourceFile } from '../document/tree/tree.ts';
import { placeOf } from '../findings/locate.ts';
import { reach } from '../patch/apply/change.ts';
import { cdkPathOf } from '../patch/diagnose/likely-entry.ts';
import { operationsByName } from '../patch/write/by-name.ts';
import { diffTrees } from '../patch/write/diff.ts';
import { selectPath } from '../patch/write/select-path.ts';
import { withOperations, withoutSuperseded } from '../patch/write/write.ts';
import type { View } from '../pipeline/output.ts';
import { isNoValue } from '../resolve/context.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import { suggestKeys } from '../resource-types/suggest.ts';
import { recipeIn, renderingInView, type Request } from './request.ts';
import { shownOf } from './shown.ts';
import type { Session } from './session.ts';

export async function completeAt(
  session: Session,
  request: Request,
  file: SourceFile,
  offset: number,
): Promise<Completion[]> {
  return complete(
    session.renderer.rendererOf(request.selection),
    await renderingInView(session, request),
    file,
    offset,
  );
}

export const hoverAt = async (
  session: Session,
  request: Request,
  file: string,
  offset: number,
): Promise<Hover | undefined> => hover(await renderingInView(session, request), file, offset);

export const switchOperation = (_: Session, ...args: Parameters<typeof withOperationSwitched>) =>
  withOperationSwitched(...args);

/** The patched template in view, and what writes operations for it. */
async function authorOf(session: Session, request: Request) {
  const { patched, failed, resolution, stack } = await renderingInView(session, request);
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

const ownFile = (request: Request): SourceFile =>
  recipeIn(request).patches.at(-1) ?? { name: 'patches.yaml', text: '' };

function written(request: Request, operations: readonly Node[], update: boolean): string {
  const file = ownFile(request);
  const text = withOperations(file, operations, update);
  if (text === undefined) throw new Error(`${file.name} has an error. Fix it first.`);
  return text;
}

/** The path, in the result as it is shown, of what is at the caret. */
export async function pathAt(
  session: Session,
  request: Request,
  view: View,
  line: number,
  column: number,
): Promise<Path> {
  await authorOf(session, request);
  const shown = await shownOf(session, request, view);
  return shown ? pathAtOffset(shown, offsetAt(shown.document.file.text, line, column)) : [];
}

export interface PointedPath extends Pointed {
  /** The path as an operation spells it. */
  readonly text: string;
}

export async function targetOf(session: Session, request: Request, view: View, shownPath: Path): Promise<PointedPath> {
  const { root, resolution } = await authorOf(session, request);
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

export async function containerAt(session: Session, request: Request, pointed: Path): Promise<Container> {
  const { root } = await authorOf(session, request);
  const path = containerPath(root, pointed);
  const node = nodeAt(root, path);
  const present = node?.kind === 'map' ? [...node.entries.keys()] : [];
  const known = await suggestKeys(root, path).catch(() => []);
  const suggested = known.map(({ label }) => label).filter((key) => !present.includes(key));
  return { path, text: selectPath(root, path), isList: node?.kind === 'list', present, suggested };
}

export async function writeChange(session: Session, request: Request, path: Path): Promise<string> {
  const { root, write } = await authorOf(session, request);
  return write([changeOperation(root, path, reach(root, path))]);
}

export async function writeRemoval(session: Session, request: Request, path: Path): Promise<string> {
  const { root, write } = await authorOf(session, request);
  const operation = removeOperation(root, path);
  if (operation.entries.has('value') && isNoValue(reach(root, path))) throw new Error('This branch is empty already.');
  return write([operation]);
}

/** The first error that the removal would cause. */
export async function damageOfRemoving(session: Session, request: Request, path: Path): Promise<string | undefined> {
  const recipe = recipeIn(request);
  const file = { name: ownFile(request).name, text: await writeRemoval(session, request, path) };
  return (
    await damageOf(session.renderer.rendererOf(request.selection), recipe, [...recipe.patches.slice(0, -1), file])
  )?.message;
}

export async function writeAddition(
  session: Session,
  request: Request,
  container: Path,
  key: string,
  yaml: string,
): Promise<string> {
  const { root, write } = await authorOf(session, request);
  const operation = addOperation(root, container, key, valueIn(yaml));
  if (!operation) throw new Error(`${key} is there already. Point at it to change its value.`);
  return write([operation]);
}

export interface ListedResource {
  readonly id: string;
  readonly type: string;
  readonly cdkPath: string | undefined;
}

export async function listResources(session: Session, request: Request): Promise<ListedResource[]> {
  return [...resourcesOf((await authorOf(session, request)).root)]
    .filter(([, resource]) => typeNameOf(resource) !== '')
    .map(([id, resource]) => ({ id, type: typeNameOf(resource), cdkPath: cdkPathOf(resource) }));
}

export async function writeStarters(session: Session, request: Request, ids: readonly string[]): Promise<string> {
  const { root, write } = await authorOf(session, request);
  return write(ids.map((id) => starterOperation(root, id)));
}

/** The operations that turn the patched template into `edited`. */
export async function writeDifference(session: Session, request: Request, edited: string): Promise<string> {
  const { root, write } = await authorOf(session, request);
  const edits = diffTrees(root, valueIn(edited, 'The copy'));
  if (edits.length === 0)
    throw new Error('The copy says the same as the template. Comments and layout are not part of a patch.');
  return write(operationsByName(root, edits));
}

export const writeOperations = (_: Session, request: Request, patch: string): string =>
  written(request, itemsOf(valueIn(patch)), true);

export const properties = async (
  session: Session,
  request: Request,
  id: string,
  path: readonly string[],
): Promise<PropertyRow[]> => propertyRows((await authorOf(session, request)).root, id, path);

const STARTS_CALL = /^\s*(?:![A-Z]\w+ |Fn::\w+: |\{\s*["']?(?:Ref|Fn::\w+)["']?\s*:)/;

/** An empty text removes the property. */
export async function writeProperty(
  session: Session,
  request: Request,
  id: string,
  inner: readonly string[],
  text: string,
  isText: boolean,
): Promise<string> {
  const { root, patched, aimed, write } = await authorOf(session, request);
  const path = ['Resources', id, 'Properties', ...inner];
  if (text !== '') {
    const value = isText && !STARTS_CALL.test(text) ? stringNode(text) : valueIn(text);
    const isJsonText = isText && value.kind === 'map' && !callOf(value);
    return write(editOperations(root, path, isJsonText ? stringNode(text) : value), true);
  }
  const removal = removeOperation(root, path);
  return withoutSuperseded(ownFile(request), aimed(removal), patched.outcomes) ?? write([removal], true);
}
