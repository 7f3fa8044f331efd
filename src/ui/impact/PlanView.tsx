// The steps that get the update through. They are worked out only while this is in view.
import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import type { Moved, Plan } from '../../engine/index.ts';
import { planning } from '../../worker/workers.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { download, stemOf } from '../actions/hand-out.ts';
import { undoable } from '../actions/undo.ts';
import { useAnswerFor, type Answer } from '../common/useAnswer.ts';
import { attempt } from '../state/notices.ts';
import { currentUpdate } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';
import { useForecast } from './state.ts';
import './plan.css';

/** Nothing while the files are newer than the plan. */
function usePlan(): Answer<Plan | undefined> | undefined {
  const of = useForecast(({ stacks, isPending }) => (isPending ? undefined : stacks));
  const answer = useAnswerFor(of, async () => of && planning.plan(currentUpdate()));
  return answer.isPending ? undefined : answer;
}

function declare(item: Moved): void {
  undoable(`${item.from} is now listed as moved to ${item.to}.`, () =>
    updateWorkspace(({ project }) => ({
      project: { ...project, moved: [...(project.moved ?? []).filter(({ from }) => from !== item.from), item] },
    })),
  );
}

async function save({ files }: Plan): Promise<void> {
  const { zipOf } = await import('../../workspace/zip.ts');
  download(`${stemOf(openedWorkspace().name)}.plan.zip`, zipOf(files));
}

export default function PlanView(): ReactNode {
  const { value: plan, failure } = usePlan() ?? {};
  return (
    <section className="plan" aria-label="Plan">
      <div className="row spread">
        <h3 aria-live="polite">
          {plan?.decision ?? (failure ? `There is no plan. ${failure}` : 'Working out the plan…')}
        </h3>
        <Button disabled={!plan?.steps.length} onClick={() => plan && attempt(() => save(plan))}>
          Download the plan
        </Button>
      </div>
      {plan?.unsolved.map(({ stack, resource, why }, at) => (
        <p key={at} className="flag">
          <strong>Unsolved: {[stack, resource].filter(Boolean).join('/')}.</strong> {why}
        </p>
      ))}
      {plan?.offers.map((item) => (
        <p key={item.from}>
          <Button onClick={() => declare(item)}>
            Keep {item.from} as {item.to}
          </Button>
        </p>
      ))}
      {plan && plan.steps.length > 0 && (
        <ol>
          {plan.steps.map(({ kind, why, warnings }, at) => (
            <li key={at}>
              <span className="tag">{kind}</span> {why}
              {warnings.map((warning) => (
                <p key={warning} className="flag">
                  <strong>Warning.</strong> {warning}
                </p>
              ))}
            </li>
          ))}
        </ol>
      )}
      {plan?.notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      <p className="muted">Each step is checked against the one before by the forecast. None has been tried on AWS.</p>
    </section>
  );
}
