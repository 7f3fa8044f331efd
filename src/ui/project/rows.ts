// The rows of a project's page. Each thing that was found belongs to the row of the stack or nested stack that has it.
import { uniqueBy } from '../../engine/helpers.ts';
import type {
  Forecast,
  NestedTemplate,
  NotChecked,
  Problem,
  ProjectStack,
  ResourceImpact,
} from '../../engine/index.ts';
import type { StackReport } from '../state/checks.ts';

export interface Found {
  readonly problems: readonly Problem[];
  readonly gaps: readonly NotChecked[];
  /** Worst first. */
  readonly impacts: readonly ResourceImpact[];
}

export interface Cell {
  readonly environment: string;
  /** `unread`: there is no result to look into. `absent`: the values of this environment do not create it. */
  readonly presence: 'present' | 'unread' | 'absent';
  readonly own: Found;
  /** With all that it nests. */
  readonly within: Found;
}

export interface Row {
  /** The path of the nested stack (`Network/Vpc`), or empty for the stack itself. */
  readonly path: string;
  readonly child: NestedTemplate | undefined;
  readonly depth: number;
  readonly hasChildren: boolean;
  /** One for each environment of the stack. */
  readonly cells: readonly Cell[];
}

/** What is known of a stack in one environment. */
export interface Known {
  readonly report: StackReport | undefined;
  readonly forecast: Forecast | undefined;
}

export const isWithin = (path: string, outer: string): boolean => outer === '' || `${path}/`.startsWith(`${outer}/`);

/** Without the notes, which ask for nothing and would colour most rows. */
export const problemsIn = ({ problems }: StackReport): Problem[] =>
  problems.filter(({ severity }) => severity !== 'info');

/** Each follows the one that nests it, since a space sorts before every letter and digit. */
export function inTreeOrder(children: readonly NestedTemplate[]): NestedTemplate[] {
  const sortKey = ({ id }: NestedTemplate): string => id.replaceAll('/', ' ');
  return uniqueBy(children, ({ id }) => id).toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

/** `Vpc`, or `Roles in eu-west-1` for a stack set. */
export const nameOf = ({ id, owner }: NestedTemplate): string =>
  id
    .split('/')
    .slice(id === owner ? -1 : -2)
    .join(' in ');

const LEAVE_NO_RESULT = new Set<NotChecked['code']>(['broken', 'crashed', 'template']);

const concernsEveryRow = ({ code, id, place }: NotChecked, stack: ProjectStack): boolean =>
  code === 'region' || (!place && (code === 'policy' || ((code === 'crashed' || code === 'limit') && id === stack.id)));

/** Gives the cell of each row in one environment. */
function cellsIn(stack: ProjectStack, environment: string, { report, forecast }: Known): (path: string) => Cell {
  const children = inTreeOrder(report?.children ?? []);
  const rowAt = (path: string): string => children.findLast(({ id }) => isWithin(path, id))?.id ?? '';
  const idsOf = (isWanted: (child: NestedTemplate) => boolean, otherwise: string[]): string[] => {
    const ids = children.filter(isWanted).map(({ id }) => id);
    return ids.length > 0 ? ids : otherwise;
  };
  const rendered = new Set([stack.template, ...children.flatMap(({ file, isRendered }) => (isRendered ? file : []))]);
  // It is the parent that reports what a nested template does not take from it, or why that cannot be read.
  function rowsOfProblem({ code, file, subject, nestedIn = [''] }: Problem): string[] {
    const passedTo = code === 'nested-parameter' && subject && subject.stack + String(subject.path[1]);
    return idsOf(
      (child) => child.owner === passedTo || (child.file === file && !rendered.has(file)),
      nestedIn.map(rowAt),
    );
  }
  function rowsOfGap(gap: NotChecked): string[] {
    if (concernsEveryRow(gap, stack)) return ['', ...children.map(({ id }) => id)];
    const [row, file] = [rowAt(gap.id), gap.place?.file ?? gap.id];
    const byFile = row === '' && file !== stack.template ? idsOf((child) => child.file === file, ['']) : [row];
    return idsOf(({ owner, isRendered }) => owner === gap.id && !isRendered, byFile);
  }
  const placed = <Item>(items: readonly Item[], rowsOf: (item: Item) => string[]) => {
    const all = items.map((item) => ({ item, rows: rowsOf(item) }));
    return (isWanted: (row: string) => boolean): Item[] =>
      all.filter(({ rows }) => rows.some(isWanted)).map(({ item }) => item);
  };
  const problems = placed(report ? problemsIn(report) : [], rowsOfProblem);
  const gaps = placed(report?.notChecked ?? [], rowsOfGap);
  // The resource that makes a nested stack is its parent's.
  const impacts = placed(forecast?.resources ?? [], ({ id }) => [rowAt(id.split('/').slice(0, -1).join('/'))]);
  const foundIn = (isWanted: (row: string) => boolean): Found => ({
    problems: problems(isWanted),
    gaps: gaps(isWanted),
    impacts: impacts(isWanted),
  });
  function presenceOf(path: string): Cell['presence'] {
    if (path === '' || !report) return 'present';
    const nearest = children.findLast(({ id }) => isWithin(path, id));
    if (nearest && !nearest.isRendered) return 'unread';
    if (nearest?.id === path) return 'present';
    const hasNoResult = children.length === 0 && report.notChecked.some(({ code }) => LEAVE_NO_RESULT.has(code));
    return hasNoResult ? 'unread' : 'absent';
  }
  return (path) => ({
    environment,
    presence: presenceOf(path),
    own: foundIn((row) => row === path),
    within: foundIn((row) => isWithin(row, path)),
  });
}

/** `known` has an item for each environment of the stack, in their order. */
export function rowsOf(stack: ProjectStack, known: readonly Known[]): Row[] {
  const children = inTreeOrder(known.flatMap(({ report }) => report?.children ?? []));
  const columns = stack.environments.map(({ name }, at) =>
    cellsIn(stack, name, known[at] ?? { report: undefined, forecast: undefined }),
  );
  return [undefined, ...children].map((child, at) => {
    const [path, next] = [child?.id ?? '', children[at]];
    return {
      path,
      child,
      depth: children.filter(({ id }) => isWithin(path, id)).length,
      hasChildren: next !== undefined && isWithin(next.id, path),
      cells: columns.map((cellAt) => cellAt(path)),
    };
  });
}

export const needsAttention = ({ cells }: Row): boolean =>
  cells.some(({ presence, within }) => presence === 'unread' || within.problems.length + within.gaps.length > 0);

/** The rows that `isWanted` picks, and those above them. */
export function withParents(rows: readonly Row[], isWanted: (row: Row) => boolean): Row[] {
  const wanted = rows.filter(isWanted);
  return rows.filter((row) => wanted.some(({ path }) => isWithin(path, row.path)));
}
