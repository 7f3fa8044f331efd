import Button from '@cloudscape-design/components/button';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import { lazy, useMemo, useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isError } from '../../engine/helpers.ts';
import { AcceptButton } from '../accept/AcceptButton.tsx';
import { baselineLabel, chooseBaseline, openDeployed, pinCurrent } from '../actions/baseline.ts';
import { Deferred } from '../common/Deferred.tsx';
import { FilePicker } from '../common/FilePicker.tsx';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useStack, useWorkspace } from '../state/view.ts';
import { DeployedValues } from './DeployedValues.tsx';
import { ImpactTable } from './ImpactTable.tsx';
import { Remarks } from './Remarks.tsx';
import { rowsOf } from './rows.ts';
import { forecastAgain, useForecast } from './state.ts';
import { UpgradeReport } from './UpgradeReport.tsx';
import './impact.css';

const GraphView = lazy(() => import('./GraphView.tsx'));
const PlanView = lazy(() => import('./PlanView.tsx'));

const VIEW_LABELS = { graph: 'Graph', plan: 'Plan' };

function BaselineMenu(): ReactNode {
  const others = useStack(
    useShallow(({ environments, activeEnvironment }) =>
      environments.map(({ name }) => name).filter((name) => name !== activeEnvironment),
    ),
  );
  const picker = useRef<HTMLInputElement>(null);
  const isUpgrade = useWorkspace(({ upgrade }) => upgrade !== undefined);
  const hasFacts = useWorkspace(({ project }) => Boolean(project.facts?.length));
  const entries = [
    isUpgrade && { text: 'The version before the upgrade', run: () => chooseBaseline({ kind: 'upgrade' }) },
    { text: 'The template without patches', run: () => chooseBaseline({ kind: 'unpatched' }) },
    { text: 'Pin the current state', run: pinCurrent },
    hasFacts
      ? { text: 'What the facts say is deployed', run: () => chooseBaseline({ kind: 'deployed' }) }
      : {
          text: 'Get facts of what is deployed…',
          run: () => openDialog(import('../facts/FactsDialog.tsx')),
        },
    { text: 'Open what is deployed…', run: () => picker.current?.click() },
    ...others.map((name) => ({
      text: `The values of ${name}`,
      run: () => chooseBaseline({ kind: 'environment', name }),
    })),
  ];
  return (
    <>
      <Menu entries={entries}>Baseline</Menu>
      <FilePicker ref={picker} label="Output of get-template and describe-stacks" onChoose={openDeployed} />
    </>
  );
}

/** "No resource changes" is a claim about the files as they are, so an older one is never left standing. */
function Decision(): ReactNode {
  const { stacks, decision, failure, isPending } = useForecast();
  const forecasts = stacks?.map(({ forecast }) => forecast) ?? [];
  const isWithheld = !stacks || (isPending && forecasts.every(({ resources }) => resources.length === 0));
  const obstacle = forecasts.flatMap(({ isCompared, problems }) => (isCompared ? [] : problems)).find(isError);
  const hasFailed = failure !== undefined && !isPending;
  return (
    <>
      <div className="row spread decision" role="status">
        <h2 data-pending={isPending}>
          {hasFailed ? `There is no forecast. ${failure}` : isWithheld ? 'Working out the forecast…' : decision}
        </h2>
        {isPending && <StatusIndicator type="loading" iconAriaLabel="Working" />}
        {hasFailed && <Button onClick={forecastAgain}>Try again</Button>}
      </div>
      {obstacle && (
        <p className="flag">
          {obstacle.file}:{obstacle.range.line}: {obstacle.message}
        </p>
      )}
    </>
  );
}

export default function ImpactTab(): ReactNode {
  const stacks = useForecast((state) => state.stacks);
  const isPending = useForecast((state) => state.isPending);
  const baseline = useWorkspace(baselineLabel);
  const [view, setView] = useState<'table' | 'graph' | 'plan'>('table');
  const rows = useMemo(() => rowsOf(stacks ?? []), [stacks]);
  return (
    <div className="review impact scrolling padded" data-view={view}>
      <Decision />
      <div className="row controls">
        <span className="muted grow">A forecast, not a change set. Compared with {baseline}.</span>
        <div className="row">
          {stacks && rows.length > 0 && !isPending && <AcceptButton what={{ forecasts: stacks }} />}
          <BaselineMenu />
          {(['graph', 'plan'] as const).map((other) => (
            <Button key={other} onClick={() => setView(view === other ? 'table' : other)}>
              {view === other ? 'Table' : VIEW_LABELS[other]}
            </Button>
          ))}
        </div>
      </div>
      {view !== 'table' ? (
        <Deferred>{view === 'graph' ? <GraphView /> : <PlanView />}</Deferred>
      ) : (
        stacks && (
          <>
            <DeployedValues />
            <UpgradeReport inView={stacks} />
            {rows.length > 0 && <ImpactTable rows={rows} />}
            <Remarks stacks={stacks} />
          </>
        )
      )}
    </div>
  );
}
