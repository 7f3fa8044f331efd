// Changes a project file key by key, so that its comments and order stay.
import { withEntry, withInserted, withItem } from '../../document/tree/edit.ts';
import { parseDocument, type Document } from '../../document/parse/parse.ts';
import { folderOf, relativePath } from '../../base/paths.ts';
import { fromPlain, own, toPlain } from '../../document/tree/plain.ts';
import { printDocument } from '../../document/print/print.ts';
import { textOf } from '../../document/tree/scalars.ts';
import {
  child,
  entriesOf,
  itemsOf,
  listNode,
  mapNode,
  nodeAt,
  type Node,
  type Path,
  type SourceFile,
} from '../../document/tree/tree.ts';
import { writtenAcceptance } from '../../model/acceptance.ts';
import { environmentAt } from '../../model/environment.ts';
import { changedAcceptances, stackAt, type ProjectChange } from '../../project/changes.ts';
import type { Project, ProjectStack } from '../../model/project.ts';
import { PROJECT_FILE_NAME, type OpenedProject } from '../../project/opened.ts';
import { asJson, byItsFiles, writtenEnvironment, writtenStack, yamlOf } from '../../project/write.ts';

/** Makes the maps and lists on the way. An index past the end appends, and no value removes. */
function withNodeAt(node: Node | undefined, [step, ...rest]: Path, value: Node | undefined): Node | undefined {
  if (step === undefined) return value;
  const old = child(node, step);
  const inner = withNodeAt(old, rest, value);
  if (inner === old) return node;
  if (typeof step === 'string') return withEntry(node?.kind === 'map' ? node : mapNode([]), step, inner);
  const list = node?.kind === 'list' ? node : listNode([]);
  return old || !inner ? withItem(list, step, inner) : withInserted(list, list.items.length, inner);
}

const described = (stack: ProjectStack, pathOf: (name: string) => string) => ({
  ...writtenStack(stack, pathOf),
  environments: stack.environments.map((one) =>
    one.params?.length ? byItsFiles(one, pathOf) : writtenEnvironment(one),
  ),
});

export const describingFile = ({ stacks }: Project): SourceFile => ({
  name: PROJECT_FILE_NAME,
  text: yamlOf({ stacks: stacks.map((stack) => described(stack, String)) }),
});

type Opened = Pick<OpenedProject, 'included' | 'proposedFile'>;

export class ProjectFileEditor {
  private readonly document: Document;
  private readonly from: Project;
  private readonly opened: Opened;
  private root: Node | undefined;
  /** Applied last, and from the end, because they move what follows. */
  private readonly removals: Path[] = [];

  /** `from` is the project that the file describes. */
  constructor(file: SourceFile, from: Project, opened: Opened) {
    this.opened = opened;
    this.document = parseDocument(file);
    this.root = this.document.root;
    this.from = from;
  }

  readonly pathOf = (name: string): string => relativePath(folderOf(this.document.file.name), name);

  /** Makes the file say of one thing what `to` says. */
  apply(change: ProjectChange, to: Project): void {
    const [stack, environment] = [stackAt(to, change), environmentAt(to, change)];
    const old = stackAt(this.from, change);
    const stackPath = this.entryOf(old);
    if (!stackPath) return;
    const written = stack && writtenStack(stack, this.pathOf);
    if (change.kind === 'stack') {
      if (change.key) this.set([...stackPath, change.key], written?.[change.key]);
      else this.setOrRemove(stackPath, written);
      return;
    }
    const list = this.environmentsOf(stackPath, old);
    const index = old?.environments.findIndex(({ name }) => name === change.environment) ?? -1;
    const path = [...list, index < 0 ? Infinity : index];
    if (change.kind === 'value') this.set([...path, 'values', change.key], own(environment?.values ?? {}, change.key));
    else if (change.key) this.set([...path, change.key], environment && writtenEnvironment(environment)[change.key]);
    else this.setOrRemove(path, environment && writtenEnvironment(environment));
  }

  /** Makes `accept` list what `to` accepts. Says whether it listed anything else. */
  accept(to: Project): boolean {
    const { added, removed } = changedAcceptances(this.from, to);
    if (removed.length > 0 && !to.accept?.length) this.removals.push(['accept']);
    else for (const item of removed) this.removals.push(['accept', this.from.accept?.indexOf(item) ?? 0]);
    for (const item of added) this.set(['accept', Infinity], writtenAcceptance(item));
    return added.length + removed.length > 0;
  }

  /** The same for `moved`. */
  moved({ moved = [] }: Project): boolean {
    const { moved: before = [] } = this.from;
    const items = moved.map(({ from, to }) => ({ from, to }));
    const isKept = before.every(({ from, to }, at) => from === moved[at]?.from && to === moved[at].to);
    if (isKept) for (const item of items.slice(before.length)) this.set(['moved', Infinity], item);
    else this.setOrRemove(['moved'], items.length > 0 ? items : undefined);
    return !isKept || moved.length > before.length;
  }

  /** Gives the environments of `onDisk` the names that they have in `from`. Says whether any had another. */
  rename(onDisk: Project): boolean {
    const renamed = this.from.stacks.flatMap((stack, at) =>
      stack.environments.flatMap(({ name }, index) =>
        name === onDisk.stacks[at]?.environments[index]?.name ? [] : { stack, index, name },
      ),
    );
    for (const { stack, index, name } of renamed) {
      const entry = this.entryOf(stack);
      if (entry) this.set([...this.environmentsOf(entry, stack), index, 'name'], name);
    }
    return renamed.length > 0;
  }

  /** For a file that nothing else in the project file leads to. */
  name(file: string): void {
    const first = this.from.stacks.find(({ id }) => !this.opened.included?.includes(id));
    const entry = first && this.entryOf(first);
    if (entry) this.set([...entry, 'files', Infinity], this.pathOf(file));
  }

  get file(): SourceFile {
    const root = this.removals.reduceRight((rest, path) => withNodeAt(rest, path, undefined), this.root);
    return { name: this.document.file.name, text: root ? printDocument(this.document, root) : '' };
  }

  /** A template on its own gets an entry now. A stack that another tool's files describe can have none. */
  private entryOf(stack: ProjectStack | undefined): Path | undefined {
    if (stack && this.opened.included?.includes(stack.id)) return undefined;
    // A file that names nothing leaves that to the folder, and would stop doing so with its first stack.
    if (!['stacks', 'include', 'templates'].some((key) => child(this.root, key)))
      for (const [key, node] of entriesOf(parseDocument({ name: '', text: this.opened.proposedFile ?? '' }).root))
        if (!child(this.root, key)) this.set([key], toPlain(node));
    if (!stack) return ['stacks', Infinity];
    const entries = itemsOf(child(this.root, 'stacks'));
    const at = entries.findIndex(
      (entry, index) => (textOf(child(entry, 'id')) ?? this.from.stacks[index]?.id) === stack.id,
    );
    if (at < 0) this.set(['stacks', Infinity], described(stack, this.pathOf));
    return ['stacks', at < 0 ? entries.length : at];
  }

  /** A stack that lists no environment has one all the same. */
  private environmentsOf(stackPath: Path, stack: ProjectStack | undefined): Path {
    const list = [...stackPath, 'environments'];
    if (itemsOf(nodeAt(this.root, list)).length === 0)
      this.set(
        list,
        stack?.environments.map(({ name }) => ({ name })),
      );
    return list;
  }

  private set(path: Path, value: unknown): void {
    const [json] = asJson([value]) as [ReturnType<typeof asJson>];
    this.root = withNodeAt(this.root, path, json === null ? undefined : fromPlain(json));
  }

  private setOrRemove(path: Path, value: object | undefined): void {
    if (value) this.set(path, value);
    else this.removals.push(path);
  }
}
