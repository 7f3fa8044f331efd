// The answer of a check, a review or a forecast in each of its forms.
import { checkJson } from '../checks/project/model.ts';
import { checkReport } from '../export/reports/check.ts';
import { impactReport } from '../export/reports/impact.ts';
import { markdownOf } from '../export/reports/markdown.ts';
import type { Report } from '../export/reports/model.ts';
import { reviewReport } from '../export/reports/review.ts';
import type { SarifOptions } from '../export/reports/sarif.ts';
import { forecastJson, projectForecastJson } from '../impact/json.ts';
import type { Forecast } from '../impact/model.ts';
import { forecastLines, projectForecastLines } from '../impact/report.ts';
import { acceptedJson, acceptedLines } from '../model/accepting.ts';
import { mergedGaps, withScope } from '../model/merged.ts';
import { projectReviewJson, reviewJson } from '../review/json.ts';
import { reviewLines } from '../review/report.ts';
import type { CheckAnswer } from './checking.ts';
import type { ForecastAnswer } from './forecasting.ts';
import type { Decided } from './input.ts';
import type { ReviewAnswer } from './reviewing.ts';
import type { Session } from './session.ts';

export type Printable = CheckAnswer | ReviewAnswer | ForecastAnswer;

/** A command that could not read its input, and so has only that to report. */
export type Stopped = Pick<Decided<Printable['command']>, 'command' | 'problems' | 'file'>;

const FAILED = { decision: 'Failed: the input has errors, so nothing was checked.', notChecked: [] };

function reportOf(answer: Printable | Stopped): Report {
  if (!('decision' in answer)) return checkReport({ ...answer, ...FAILED });
  if (answer.command === 'review')
    return answer.whole ? reviewReport(answer.whole) : checkReport({ ...answer, ...FAILED });
  return answer.command === 'check' ? checkReport(answer) : impactReport(answer);
}

export const markdown = (_: Session, answer: Printable | Stopped): string => markdownOf(reportOf(answer));

export const sarif = async (_: Session, answer: Printable | Stopped, options: SarifOptions): Promise<object> =>
  (await import('../export/reports/sarif.ts')).sarifOf(reportOf(answer), options);

const loneForecast = ({ isProject, stacks }: ForecastAnswer): Forecast | undefined =>
  isProject ? undefined : stacks[0]?.forecast;

/** An empty list of resources could be taken for no changes. */
const isEmpty = (lone: Forecast | undefined): boolean => lone?.isCompared === false && lone.operations.length === 0;

/** Nothing where there is no result. */
export function json(_: Session, answer: Printable): object | undefined {
  if (answer.command === 'check') return checkJson(answer);
  if (answer.command === 'review') {
    const { whole, stacks } = answer;
    return whole && (stacks.length > 1 ? projectReviewJson(whole, stacks) : reviewJson(whole));
  }
  const { stacks, summary, accepted, toAccept = [] } = answer;
  const lone = loneForecast(answer);
  if (isEmpty(lone)) return undefined;
  return {
    ...(lone ? forecastJson(lone) : projectForecastJson(stacks)),
    decision: summary,
    accepted: acceptedJson(accepted),
    ...(toAccept.length > 0 && { toAccept }),
  };
}

/** What goes under the decision on a terminal. The lines hold a template's text as it is. */
export interface Details {
  readonly lines: readonly string[];
  /** That of the decision. A forecast that no gate judges has none. */
  readonly tone: 'error' | 'warning' | 'passed' | undefined;
}

/** Nothing where there is no result. `isWhole` lists each grant, resource and concern of a review. */
export function details(_: Session, answer: Printable, isWhole = false): Details | undefined {
  if (answer.command === 'review') {
    const { whole } = answer;
    if (!whole) return undefined;
    const isClean = whole.concerns.length + whole.settings.length + whole.notChecked.length === 0;
    return { lines: reviewLines(whole, isWhole), tone: isClean ? 'passed' : 'warning' };
  }
  const accepted = acceptedLines(answer.accepted).map((line) => `Accepted: ${line}`);
  if (answer.command === 'check') {
    const { fails, problems, notChecked } = answer;
    const isClean = notChecked.length === 0 && problems.every(({ severity }) => severity === 'info');
    const gaps = mergedGaps(notChecked).map((gap) => withScope(gap, `Not checked: ${gap.id}. ${gap.reason}`));
    return { lines: [...gaps, ...accepted], tone: fails ? 'error' : isClean ? 'passed' : 'warning' };
  }
  const { fails, stacks, decision, summary } = answer;
  const lone = loneForecast(answer);
  if (isEmpty(lone)) return undefined;
  const lines = [...(lone ? forecastLines(lone) : projectForecastLines(stacks)), ...accepted];
  return { lines, tone: decision === summary ? undefined : fails ? 'error' : 'passed' };
}
