// What an update would do.
import { plural } from '../base/text.ts';
import { expiryNotes, itemsToAccept, unusedNotes } from '../checks/project/accept.ts';
import { locate } from '../findings/locate.ts';
import { error, isError, type Problem } from '../findings/problem.ts';
import { approvalsIn, held, toLift, type HeldForecast } from '../impact/approvals.ts';
import { Forecaster, type ProjectForecast } from '../impact/forecast.ts';
import type { Exemption, Gate } from '../impact/gates.ts';
import type { Graph, StackForecast } from '../impact/model.ts';
import { decisionOf } from '../impact/words.ts';
import { acceptedCount, lineOf, type Accepted } from '../model/accepting.ts';
import type { Scoped } from '../model/merged.ts';
import type { Project } from '../model/project.ts';
import { unpairedIn } from '../project/select.ts';
import { inputOf, type Decided, type Update } from './input.ts';
import type { Request } from './request.ts';
import type { Session } from './session.ts';

export interface Gates {
  readonly failOn?: readonly Gate[] | undefined;
  readonly allow?: readonly Exemption[] | undefined;
}

export interface ForecastAnswer extends Decided<'impact'> {
  readonly stacks: readonly HeldForecast[];
  /** Otherwise there is one stack, and nobody named it or its environment. */
  readonly isProject: boolean;
  /** The decision without its word on the gates. */
  readonly summary: string;
  /** What did not pass a gate, each as an error. */
  readonly failures: readonly Scoped<Problem>[];
  readonly accepted: readonly Accepted[];
}

const newForecaster = () => new Forecaster();

const forecastOf = (session: Session, { project, baseline, selection }: Update): Promise<ProjectForecast> =>
  session.kept(newForecaster).forecastProject(project, baseline, selection);

export async function graph(
  session: Session,
  request: Request,
  of: 'resources' | 'stacks',
): Promise<Graph | undefined> {
  const { environment, stack } = request.selection;
  const forecasts = await forecastOf(session, { ...request, selection: { environment } });
  return forecasts.graphOf(environment, of === 'resources' ? stack : undefined);
}

function withUnpaired(one: StackForecast, project: Project): StackForecast {
  const notChecked = [...one.forecast.notChecked, ...unpairedIn(project, one.stack)];
  return { ...one, forecast: { ...one.forecast, notChecked } };
}

/** A word before the forecast's own decision: whether the update may go on. */
function gateDecision(all: readonly HeldForecast[], problems: readonly Problem[]): string {
  const gates = new Set(all.flatMap(({ failures = [] }) => failures.map(({ gate }) => gate)));
  const errors = new Set(problems.filter(isError).map(({ message }) => message)).size;
  const causes = [...(errors > 0 ? [plural(errors, 'error')] : []), ...gates];
  const accepted = acceptedCount(all.flatMap((one) => one.accepted));
  if (causes.length > 0) return `Failed on ${causes.join(', ')}${accepted}. `;
  return accepted || all.some(({ failures }) => failures) ? `Passed${accepted}. ` : '';
}

/** For all that the update selects, held to the gates if there are any. */
export async function forecast(
  session: Session,
  update: Update,
  { failOn, allow }: Gates = {},
): Promise<ForecastAnswer> {
  const { project, selection, baseline, lacksOldFile, sameAs } = update;
  const input = inputOf(update);
  const { approvals, notes } = approvalsIn(project, lacksOldFile ? undefined : baseline);
  const stacks = (await forecastOf(session, update)).stacks.map((one) =>
    held(withUnpaired(one, project), project, failOn && { failOn, allow, approvals }),
  );
  const isProject = stacks.length > 1 || (input.isProject && baseline.kind !== 'stack');
  const each = (problemsOf: (one: HeldForecast) => readonly Problem[]): Scoped<Problem>[] =>
    stacks.flatMap((one) =>
      problemsOf(one).map((its) => (isProject ? { ...its, stack: one.stack, environment: one.environment } : its)),
    );
  const accepted = stacks.flatMap((one) => one.accepted);
  const isWhole = (selection.stack ?? selection.environment) === undefined;
  const ofThisChange = approvals.filter(({ always }) => !always);
  const unused = isWhole ? unusedNotes(ofThisChange, accepted) : [];
  const ofItems = failOn ? [...expiryNotes(project.accept?.filter(({ gate }) => gate)), ...notes, ...unused] : [];
  const problems = [...input.problems, ...each((one) => one.forecast.problems), ...ofItems];
  const failures = each((one) =>
    (one.failures ?? []).map(({ message }) => locate(error('input', message), input.file)),
  );
  const failing = stacks.flatMap((one) => toLift(one.failures ?? [], one));
  const toAccept = itemsToAccept(input.isProject ? failing : [], project).map((item) =>
    lineOf(lacksOldFile ? { ...item, always: true } : item),
  );
  const same = sameAs === undefined ? '' : `Nothing differs from ${sameAs}. `;
  const summary = same + decisionOf(stacks.map((one) => one.forecast));
  const decision = gateDecision(stacks, problems) + summary;
  const fails = failures.length > 0 || problems.some(isError);
  const { file } = input;
  return {
    command: 'impact',
    decision,
    fails,
    file,
    stacks,
    isProject,
    summary,
    problems,
    failures,
    accepted,
    toAccept,
  };
}
