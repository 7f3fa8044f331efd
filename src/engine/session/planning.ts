// The steps that get an update through.
import { approvalsIn } from '../impact/approvals.ts';
import type { Exemption } from '../impact/gates.ts';
import type { Plan } from '../plan/model.ts';
import { makePlan } from '../plan/plan.ts';
import { planJson, planText } from '../plan/report.ts';
import { inputOf, type Update } from './input.ts';
import type { Session } from './session.ts';

interface PrintedPlan extends Plan {
  readonly text: string;
  readonly json: ReturnType<typeof planJson>;
}

/** For all that the update selects. */
export async function plan(_: Session, update: Update, allow: readonly Exemption[] = []): Promise<PrintedPlan> {
  const { project, selection, baseline, lacksOldFile } = update;
  const { approvals } = approvalsIn(project, lacksOldFile ? undefined : baseline);
  const losses = [...approvals, ...allow].filter(({ gate }) => gate === 'data-loss');
  const made = await makePlan(project, baseline, selection, losses);
  const problems = [...inputOf(update).problems, ...made.problems];
  return { ...made, problems, text: planText(made), json: planJson(made) };
}
