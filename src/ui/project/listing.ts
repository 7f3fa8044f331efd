// A project's stacks with their rows. A stack keeps its object until there is news of it, so that only it is drawn again.
import { keyOf, remembered } from '../../engine/helpers.ts';
import type { Forecast, Project, ProjectStack } from '../../engine/index.ts';
import { isFound } from '../common/Search.tsx';
import { isDone, type Checked } from '../state/checks.ts';
import { needsAttention, rowsOf, withParents } from './rows.ts';
import type { Listed } from './StackRows.tsx';

/** `news` has the report for each environment, and then the forecast for each. */
const listedWith = remembered(
  (stack: ProjectStack, project: Project, ...news: (Checked | Forecast | undefined)[]): Listed => {
    const { environments } = stack;
    const known = environments.map((_, at) => ({
      report: news[at] as Checked | undefined,
      forecast: news[environments.length + at] as Forecast | undefined,
    }));
    const pending = environments.filter((_, at) => !isDone(known[at]?.report, project)).map(({ name }) => name);
    return { stack, rows: rowsOf(stack, known), pending };
  },
);

export const listingOf = (
  project: Project,
  reports: ReadonlyMap<string, Checked>,
  forecasts: ReadonlyMap<string, Forecast> | undefined,
): Listed[] =>
  project.stacks.map((stack) => {
    const keys = stack.environments.map(({ name }) => keyOf({ stack: stack.id, environment: name }));
    return listedWith(
      stack,
      project,
      ...keys.map((key) => reports.get(key)),
      ...keys.map((key) => forecasts?.get(key)),
    );
  });

const narrowedTo = remembered((listed: Listed, query: string, onlyProblems: boolean): Listed => {
  const { stack, rows } = listed;
  const names = stack.environments.flatMap(({ name, stackName }) => [name, stackName]).join(' ');
  const left = withParents(
    rows,
    (row) =>
      (!onlyProblems || needsAttention(row)) &&
      isFound(query, stack.id, stack.template, names, row.path, row.child?.file),
  );
  return left.length === rows.length ? listed : { ...listed, rows: left };
});

export const narrowed = (all: readonly Listed[], query: string, onlyProblems: boolean): Listed[] =>
  all.map((listed) => narrowedTo(listed, query, onlyProblems)).filter(({ rows }) => rows.length > 0);
