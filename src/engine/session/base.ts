// The same input at an earlier commit: which stacks are the same stacks, and which of them a change can reach.
import { baseName, relativePath } from '../base/paths.ts';
import { remembered } from '../base/remembered.ts';
import { CHECK_LIMITS } from '../checks/limits.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { toPlain } from '../document/tree/plain.ts';
import { child, entriesOf, nodeAt, type SourceFile } from '../document/tree/tree.ts';
import { namesFiles } from '../expand/expander.ts';
import { isError } from '../findings/problem.ts';
import { writtenAcceptance } from '../model/acceptance.ts';
import { isDeployment } from '../model/deployment.ts';
import { keyOf, type Project, type ProjectStack, type Selection } from '../model/project.ts';
import { offersOf, wantsOf } from '../pipeline/links.ts';
import { NESTS } from '../pipeline/referenced-files.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Stack } from '../pipeline/stack.ts';
import { environmentIn, fileIn, recipeOf, selectionsOf, stackIn } from '../project/select.ts';
import { writtenStack } from '../project/write.ts';
import { wholeProject, type Input, type Unopened } from './input.ts';
import type { Session } from './session.ts';

/** Without an input, the path is new. */
export interface Base {
  /** What the user calls it, such as a branch. */
  readonly name: string;
  readonly session?: Session | undefined;
  readonly input?: Input | Unopened | undefined;
  /** For a file of today that was renamed, its name in `input`. */
  readonly formerName?: ((file: string) => string | undefined) | undefined;
}

export interface Side {
  readonly session: Session;
  readonly input: Input;
}

export const sideOf = async (session: Session, input: Input): Promise<Side> => ({
  session,
  input: input.isProject ? input : { ...input, project: await wholeProject(session, input) },
});

/** The old input, with each stack whose template has moved under the id that it has today. */
export function followingMoves(before: Input, after: Input, { formerName }: Base): Input {
  const onlyIn = (side: Input, other: Input) =>
    side.project.stacks.filter(({ id }) => !other.project.stacks.some((stack) => stack.id === id));
  const pathIn = ({ folder }: Input, { template }: ProjectStack): string => relativePath(folder, template);
  const [left, come] = [new Set(onlyIn(before, after)), new Set(onlyIn(after, before))];
  const paths = new Set(after.project.stacks.map((stack) => pathIn(after, stack)));
  const isGone = (old: ProjectStack): boolean => !paths.has(pathIn(before, old));
  const signs: ((old: ProjectStack, next: ProjectStack) => boolean)[] = [
    () => !before.isProject && !after.isProject,
    // An id that nobody wrote follows from the names of the other templates.
    (old, next) => !(before.hasProjectFile && after.hasProjectFile) && pathIn(before, old) === pathIn(after, next),
    (old, next) => isGone(old) && formerName?.(next.template) === old.template,
    (old, next) =>
      isGone(old) && fileIn(before.project, old.template).text === fileIn(after.project, next.template).text,
    (old, next) => isGone(old) && baseName(old.template) === baseName(next.template),
  ];
  const ids = new Map<ProjectStack, string>();
  for (const isSame of signs)
    for (const old of left) {
      const [next, rival] = [...come].filter((one) => isSame(old, one));
      if (!next || rival || [...left].some((other) => other !== old && isSame(other, next))) continue;
      ids.set(old, next.id);
      left.delete(old);
      come.delete(next);
    }
  const stacks = before.project.stacks.map((stack) => ({ ...stack, id: ids.get(stack) ?? stack.id }));
  return { ...before, project: { ...before.project, stacks } };
}

/** The paths of the files that only one side has, or that differ. */
function changedPaths(...sides: [Input, Input]): Set<string> {
  const [old, next] = sides.map(
    ({ folder, project }) => new Map(project.files.map(({ name, text }) => [relativePath(folder, name), text])),
  );
  return new Set(
    [...(old?.keys() ?? []), ...(next?.keys() ?? [])].filter((path) => old?.get(path) !== next?.get(path)),
  );
}

/** What the project says of all its stacks. */
function sharedSettingsOf({ project, folder }: Input): string {
  const remote = Object.entries(project.remote ?? {}).map(([url, path]) => [url, relativePath(folder, path)]);
  return JSON.stringify({ ...project, remote, files: undefined, stacks: undefined, accept: undefined });
}

/** All that the project says of one stack in one environment. */
function settingsOf({ project, folder }: Input, selection: Selection): string | undefined {
  const stack = project.stacks.find(({ id }) => id === selection.stack);
  const environment = stack?.environments.find(({ name }) => name === selection.environment);
  if (!stack || !environment) return undefined;
  const written = writtenStack({ ...stack, environments: [] }, (name) => relativePath(folder, name));
  return JSON.stringify([
    written,
    Object.keys(stack.unpaired ?? {}).map((name) => relativePath(folder, name)),
    isDeployment(environment),
    { ...environment, params: undefined, origins: undefined },
  ]);
}

export const isSameAs = (before: Input, after: Input): boolean =>
  changedPaths(before, after).size === 0 &&
  sharedSettingsOf(before) === sharedSettingsOf(after) &&
  JSON.stringify(before.project.accept?.map(writtenAcceptance)) ===
    JSON.stringify(after.project.accept?.map(writtenAcceptance)) &&
  [before, after]
    .flatMap(({ project }) => selectionsOf(project))
    .every((one) => settingsOf(before, one) === settingsOf(after, one));

const LINKS = /ImportValue|GetStackOutput|\bExport\b/;

const ownFiles = (project: Project, { template, patches, policies, mapping }: ProjectStack): SourceFile[] =>
  [template, ...patches, ...policies, mapping ?? []].flat().map((name) => fileIn(project, name));

const readsOthers = (file: SourceFile): boolean => NESTS.test(file.text) || namesFiles(file);

/** Its result follows from this one text, and nothing in that keeps a check from running. */
const isPlain = remembered((file: SourceFile): boolean => {
  if (readsOthers(file) || /Fn::ForEach|^#@|\{[{%](?!resolve:)/m.test(file.text)) return false;
  // Keeping the trees of all the files that are then left out would cost more than parsing a few again.
  const { root, findings } = parseDocument(file);
  const { size } = entriesOf(child(root, 'Resources'));
  return size > 0 && size <= CHECK_LIMITS.resources && !findings.some(isError);
});

/** Another choice may lead to a file that these values do not. */
function choosesFiles({ template }: Stack): boolean {
  const choices = [...entriesOf(child(template, 'Parameters'))].flatMap(([id, node]) =>
    child(node, 'AllowedValues') ? id : [],
  );
  return [...entriesOf(child(template, 'Resources')).values()].some((resource) => {
    const url = nodeAt(resource, ['Properties', 'TemplateURL']) ?? nodeAt(resource, ['Properties', 'Location']);
    const words = url ? JSON.stringify(toPlain(url)).split(/[^\w:]+/) : [];
    return words.some((word) => word === 'Fn::If' || word === 'Fn::FindInMap' || choices.includes(word));
  });
}

/** Whether a stack, apart from its imports, surely gets the same findings as at the base, from checks that all run. */
async function isUntouched(
  before: Input,
  { session, input }: Side,
  selection: Selection,
  changed: ReadonlySet<string>,
) {
  const { project, folder } = input;
  const stack = stackIn(project, selection.stack);
  const isChanged = ({ name }: { readonly name: string }): boolean => changed.has(relativePath(folder, name));
  const files = ownFiles(project, stack);
  // Guard may hang on what has not changed.
  if (stack.policies.length > 0 || files.some(isChanged)) return false;
  if (settingsOf(before, selection) !== settingsOf(input, selection)) return false;
  if (!stack.source && files.length === 1 && files.every((file) => isPlain(file))) return true;
  const options = { readFile: session.host.readFile, withSwitchedOff: true, asCloudFormation: true };
  const rendering = await new Renderer().render(recipeOf(project, selection), options);
  const all = [...rendering.stacks, ...rendering.switchedOff];
  const isWhole =
    !rendering.failed &&
    all.length > 0 &&
    !rendering.findings.some(({ code }) => code === 'limit') &&
    rendering.notChecked.every(({ code }) => code !== 'limit' && code !== 'broken') &&
    all.every(({ resolution }) => resolution.resources.length <= CHECK_LIMITS.resources);
  if (!isWhole || (!isDeployment(environmentIn(stack, selection.environment)) && all.some(choosesFiles))) return false;
  // A file that comes or goes may be the one that it finds, or found. Proton and ytt read whatever lies beside them.
  const isOnBothSides = (path: string): boolean =>
    [before, input].every((side) => side.project.files.some(({ name }) => relativePath(side.folder, name) === path));
  const isBuilt = rendering.template?.file.text !== files[0]?.text || stack.mapping !== undefined;
  if (isBuilt ? changed.size > 0 : files.some(readsOthers) && ![...changed].every(isOnBothSides)) return false;
  return ![...rendering.files.values()].some(isChanged);
}

async function linksIn({ session, input }: Side, selections: readonly Selection[]) {
  const [offers, wants] = [new Array<unknown>(), new Array<string>()];
  for (const selection of selections)
    for (const { rendering } of await session.renderer.render(input.project, selection)) {
      const { region, account } = rendering.recipe.environment;
      const where = [selection, region, account, isDeployment(rendering.recipe.environment)];
      for (const { key, value } of offersOf(selection.stack, rendering)) offers.push([where, key, toPlain(value)]);
      wants.push(...wantsOf(rendering).keys());
    }
  return { offers, wants };
}

/** The stacks in their environments that have to be checked, by `keyOf`. Any doubt counts a stack in. */
export async function reachedBy(before: Side, after: Side): Promise<Set<string>> {
  const { project, isProject } = after.input;
  const changed = changedPaths(before.input, after.input);
  const [all, touched] = [selectionsOf(project), new Array<Selection>()];
  if (!isProject || sharedSettingsOf(before.input) !== sharedSettingsOf(after.input)) return new Set(all.map(keyOf));
  for (const one of all) if (!(await isUntouched(before.input, after, one, changed))) touched.push(one);
  const removed = selectionsOf(before.input.project).filter((one) => !settingsOf(after.input, one));
  const linked = all.filter(
    (one) =>
      !touched.includes(one) &&
      ownFiles(project, stackIn(project, one.stack)).some((file) => LINKS.test(file.text) || readsOthers(file)),
  );
  if (linked.length === 0) return new Set(touched.map(keyOf));
  const sources = [...touched, ...removed];
  const [old, next] = [await linksIn(before, sources), await linksIn(after, sources)];
  if (JSON.stringify(old) !== JSON.stringify(next)) return new Set([...touched, ...linked].map(keyOf));
  // The checks look behind an import, at a resource that may have changed while its export has not.
  const rendered = next.offers.length > 0 ? await after.session.renderer.render(project) : [];
  const keys = new Set(touched.map(keyOf));
  const readers = rendered.filter(({ neighbours, environment }) =>
    [...neighbours.keys()].some((stack) => keys.has(keyOf({ stack, environment }))),
  );
  return new Set([...keys, ...readers.map(keyOf)]);
}
