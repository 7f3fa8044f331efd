// Problems and `accept`: which resource a problem is about, and what there is to say of the items themselves.
import { didYouMean } from '../../base/close-match.ts';
import { baseName } from '../../base/paths.ts';
import { remembered } from '../../base/remembered.ts';
import { parsedOnce } from '../../document/parse/parsed-once.ts';
import { child, entriesOf, keySpan, nodeAt, type Node } from '../../document/tree/tree.ts';
import { CONCERN_CODES } from '../../findings/codes/concerns.ts';
import { STAGES } from '../../findings/codes/index.ts';
import { GAP_CODES } from '../../findings/codes/not-checked.ts';
import { locate, placeOf } from '../../findings/locate.ts';
import { info, warning, type Finding, type Problem, type Range } from '../../findings/problem.ts';
import { isExpired, type Acceptance } from '../../model/acceptance.ts';
import { itemsFor, sifted, type Acceptable, type Accepted } from '../../model/accepting.ts';
import type { Scoped } from '../../model/merged.ts';
import type { Project, Selection } from '../../model/project.ts';
import { stackIn } from '../../project/select.ts';

const SECTIONS = new Set(['Resources', 'Parameters', 'Outputs', 'Conditions', 'Mappings', 'Rules']);

const keysOf = remembered((map: Node) =>
  [...entriesOf(map).keys()].flatMap((key) => {
    const span = keySpan(map, key);
    return span ? { key, start: placeOf(span).range } : [];
  }),
);

const keyAround = (map: Node | undefined, { line, column }: Range): string | undefined =>
  map && keysOf(map).findLast(({ start }) => start.line < line || (start.line === line && start.column <= column))?.key;

/** The resource, parameter, output or other entry that a problem is about, after the nested stacks around it. */
export function resourcesOf({ subject, fields, file, range, nestedIn }: Problem, { files }: Project): string[] {
  const source = subject ? undefined : files.find(({ name }) => name === file);
  const root = source && parsedOnce(source).root;
  const section = subject ? subject.path[0] : keyAround(root, range);
  const entry = subject ? subject.path[1] : keyAround(child(root, section ?? ''), range);
  if (entry === undefined || !SECTIONS.has(String(section))) return fields?.length === 1 ? [...fields] : [];
  // A value that a nested stack refuses is marked where its parent passes it.
  const isInParent = nodeAt(root, ['Resources', entry, 'Properties', 'Parameters']) !== undefined;
  const named = (path: string): string => (isInParent && baseName(path) === entry ? path : `${path}/${entry}`);
  return nestedIn?.map(named) ?? [String(entry)];
}

export function acceptableProblem(problem: Scoped<Problem>, project: Project): Acceptable {
  const { code, message, file, range, stack, environment } = problem;
  const resources = resourcesOf(problem, project);
  return { kind: 'problem', code, resources, message, place: { file, range }, stack, environment };
}

export const siftedProblems = (problems: readonly Scoped<Problem>[], project: Project, where?: Selection) =>
  sifted(problems, project.accept, (problem) => acceptableProblem(problem, project), where);

export const itemsToAccept = (all: readonly Acceptable[], project: Project): Acceptance[] =>
  itemsFor(all, (stack) => stackIn(project, stack).environments.map(({ name }) => name));

export const noteOn = ({ place }: Acceptance, finding: Finding): Problem => locate({ ...finding, place }, '');

export const expiryNotes = (items: readonly Acceptance[] = []): Problem[] =>
  items
    .filter(isExpired)
    .map((item) =>
      noteOn(item, warning('accept-expired', `This item of accept ended on ${item.until}, so it accepts nothing.`)),
    );

const CODES = [...Object.values(STAGES), GAP_CODES].flatMap((codes) => Object.keys(codes)).concat(CONCERN_CODES);

export function unusedNotes(items: readonly Acceptance[], accepted: readonly Accepted[]): Problem[] {
  const used = new Set(accepted.flatMap(({ by }) => by));
  return items
    .filter((item) => !used.has(item) && !isExpired(item))
    .map((item) => {
      const { code } = item;
      const hint = code === undefined || CODES.includes(code) ? '' : didYouMean(code, CODES);
      return noteOn(item, info('accept-unused', `This item of accept matches nothing.${hint}`));
    });
}
