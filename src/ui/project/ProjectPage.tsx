import Button from '@cloudscape-design/components/button';
import Checkbox from '@cloudscape-design/components/checkbox';
import { useDeferredValue, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { decisionOf, isDeployment, plural, selectionsOf } from '../../engine/helpers.ts';
import type { ProjectStack } from '../../engine/index.ts';
import { baselineLabel } from '../actions/baseline.ts';
import { addStack } from '../actions/stacks.ts';
import { FilePicker } from '../common/FilePicker.tsx';
import { Search } from '../common/Search.tsx';
import { ignoreSecondClick } from '../common/second-click.ts';
import { headlineOf } from '../problems/headline.ts';
import { Standing } from '../problems/Standing.tsx';
import { useChecks } from '../state/checks.ts';
import { totalsOf } from '../state/totals.ts';
import { useView, useWorkspace } from '../state/view.ts';
import { Fold } from './Fold.tsx';
import { listingOf, narrowed } from './listing.ts';
import { Matrix, useColumns } from './Matrix.tsx';
import { OtherFiles, otherFilesFor } from './OtherFiles.tsx';
import { ProjectProblems } from './ProjectProblems.tsx';
import { Proposal } from './Proposal.tsx';
import { problemsIn } from './rows.ts';
import type { Listed } from './StackRows.tsx';
import { useOverview } from './state.ts';
import { projectHeadline } from './totals.ts';
import { useForecasts, type Forecasts } from './useForecasts.ts';
import './project.css';

const isDeployed = ({ environments }: ProjectStack): boolean => environments.some(isDeployment);

function Tools(): ReactNode {
  const query = useOverview((overview) => overview.query);
  const onlyProblems = useOverview((overview) => overview.onlyProblems);
  const isEntry = useWorkspace(({ origin }) => origin !== undefined);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="row project-tools">
      <div className="grow">
        <Search label="Search the project" query={query} onChange={(text) => useOverview.setState({ query: text })} />
      </div>
      <Checkbox
        checked={onlyProblems}
        onChange={({ detail }) => useOverview.setState({ onlyProblems: detail.checked })}
      >
        Only with problems
      </Checkbox>
      {!isEntry && (
        <Button variant="icon" iconName="add-plus" ariaLabel="Add a stack" onClick={() => picker.current?.click()} />
      )}
      <FilePicker ref={picker} label="The template of a new stack" onChoose={addStack} />
    </div>
  );
}

function OnTheirOwn({ listed, ...fold }: { listed: readonly Listed[]; name: string; startsOpen: boolean }): ReactNode {
  const reports = useChecks((checks) => checks.reports);
  if (listed.length === 0) return null;
  const ids = new Set(listed.map(({ stack }) => stack.id));
  const own = [...reports.values()].filter(({ selection }) => ids.has(selection.stack));
  const { problems, notChecked } = totalsOf(own, problemsIn);
  const isPending = listed.some(({ pending }) => pending.length > 0);
  return (
    <Fold
      {...fold}
      title={`${plural(listed.length, 'template')} on ${listed.length === 1 ? 'its' : 'their'} own`}
      aside={<Standing {...headlineOf(problems, notChecked.length, isPending)} />}
    >
      <Matrix label="Templates on their own" listed={listed} columns="unnamed" />
    </Fold>
  );
}

/** The whole decision, since a cell only has the worst change of its row. */
function Comparison({ byStack, failure, isPending }: Forecasts): ReactNode {
  const baseline = useWorkspace(baselineLabel);
  const decision = isPending ? 'Comparing…' : decisionOf([...byStack.values()]);
  return (
    <p className="muted project-note">
      <strong>Against {baseline}:</strong> {failure === undefined ? decision : `There is no forecast. ${failure}`}
    </p>
  );
}

/** Every stack in every environment, and all else that was opened. */
export default function ProjectPage(): ReactNode {
  const project = useWorkspace((workspace) => workspace.project);
  const { reports, pending } = useChecks();
  const forecasts = useForecasts();
  const skipped = useView(({ proposal }) => proposal)?.skipped ?? [];
  const query = useDeferredValue(useOverview((overview) => overview.query));
  const onlyProblems = useOverview((overview) => overview.onlyProblems);
  const isNarrowed = onlyProblems || query.trim() !== '';
  const deployed = useMemo(() => project.stacks.filter(isDeployed), [project]);
  const columns = useColumns(deployed);
  const totals = useMemo(() => totalsOf([...reports.values()], problemsIn), [reports]);
  const listed = narrowed(listingOf(project, reports, forecasts?.byStack), query, onlyProblems);
  const files = otherFilesFor(skipped, query, onlyProblems);
  const all = selectionsOf(project).length;
  const headline = projectHeadline(totals, {
    stacks: deployed.length,
    templates: project.stacks.length - deployed.length,
    unread: skipped.filter(({ isUnread }) => isUnread).length,
    isPending: pending > 0,
  });
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (useOverview.getState().hasLeft) body.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  }, []);
  return (
    <section className="pane project" aria-label="Project" onClickCapture={ignoreSecondClick}>
      <div className="row project-head">
        <h2 aria-live="polite" aria-busy={pending > 0}>
          <Standing {...headline} />
        </h2>
        {pending > 0 && (
          <span className="row muted">
            <progress aria-label="Checked so far" max={all} value={all - pending} />
            {all - pending} of {all}
          </span>
        )}
        <Tools />
      </div>
      <div ref={body} className="scrolling">
        <Proposal />
        {forecasts && <Comparison {...forecasts} />}
        <Matrix label="Stacks" listed={listed.filter(({ stack }) => isDeployed(stack))} columns={columns} />
        <OnTheirOwn
          listed={listed.filter(({ stack }) => !isDeployed(stack))}
          name={isNarrowed ? 'templates found' : 'templates'}
          startsOpen={isNarrowed || deployed.length === 0}
        />
        <OtherFiles files={files} isNarrowed={isNarrowed} />
        {listed.length + files.length === 0 && (
          <p className="muted placeholder" role="status">
            {onlyProblems && pending > 0 ? 'Nothing matches so far.' : 'Nothing matches.'}
          </p>
        )}
      </div>
      <ProjectProblems {...totals} />
    </section>
  );
}
