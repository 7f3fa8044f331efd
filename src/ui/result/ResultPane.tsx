import Button from '@cloudscape-design/components/button';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import { lazy, type ReactNode } from 'react';
import type { OutputOptions, View } from '../../engine/pipeline/output.ts';
import { copy, download, resultFile } from '../actions/hand-out.ts';
import { PaneTabs } from '../common/PaneTabs.tsx';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { Menu } from '../common/Menu.tsx';
import { ResultEditor } from '../monaco/lazy.ts';
import { useAnalysis } from '../state/analysis.ts';
import { attempt } from '../state/notices.ts';
import { useResults } from '../state/results.ts';
import { useView, useWorkspace, type ResultTab } from '../state/view.ts';
import { ChangesTab } from './ChangesTab.tsx';
import { POINT_ACTIONS } from './point.ts';
import { Summary } from './Summary.tsx';
import './result.css';

const ImpactTab = lazy(() => import('../impact/ImpactTab.tsx'));
const GraphTab = lazy(() => import('../impact/GraphTab.tsx'));

function FormatMenu(): ReactNode {
  const output = useView((view) => view.output);
  const format = useResults((results) => results.format);
  const set = (change: OutputOptions) => () => useView.setState({ output: { ...output, ...change } });
  const spelling = (text: string, functions: OutputOptions['functions']) => ({
    text,
    disabled: format === 'json',
    checked: (output.functions ?? 'keep') === functions,
    run: set({ functions }),
  });
  const entries = [
    {
      text: 'Format',
      items: (['yaml', 'json'] as const).map((name) => ({
        text: name.toUpperCase(),
        checked: format === name,
        run: set({ format: name }),
      })),
    },
    {
      text: 'Functions',
      items: [spelling('As written', 'keep'), spelling('Short (!Ref)', 'short'), spelling('Long (Ref:)', 'long')],
    },
  ];
  return <Menu entries={entries}>{format.toUpperCase()}</Menu>;
}

function Toolbar({ tab }: { readonly tab: ResultTab }): ReactNode {
  const isReady = useResults(({ hasResult, isStale }) => hasResult && !isStale);
  const status = useResults(({ hasResult, isStale, isSlow }) =>
    isSlow ? 'slow' : hasResult && isStale ? 'stale' : undefined,
  );
  const formOnly = useWorkspace((workspace) => workspace.formOnly);
  const isForecast = tab === 'impact' || tab === 'graph';
  async function save(): Promise<void> {
    const { name, text } = await resultFile();
    download(name, text);
  }
  return (
    <div className="row bar result-bar">
      {!isForecast && <FormatMenu />}
      {(tab === 'patched' || tab === 'resolved') && !formOnly && (
        <Menu
          disabled={!isReady}
          entries={POINT_ACTIONS.map(({ label, run }) => ({ text: label, run: () => run(tab) }))}
        >
          At the caret
        </Menu>
      )}
      <span className="grow" role="status">
        {status === 'slow' && <StatusIndicator type="loading">Rendering</StatusIndicator>}
        {status === 'stale' && <StatusIndicator type="warning">Stale: see Problems</StatusIndicator>}
      </span>
      <Button
        disabled={!isReady}
        onClick={() => attempt(async () => copy((await resultFile()).text, isForecast ? 'The forecast' : 'The result'))}
      >
        {isForecast ? 'Copy as Markdown' : 'Copy'}
      </Button>
      <Button disabled={!isReady} iconName="download" onClick={() => attempt(save)}>
        Download
      </Button>
    </div>
  );
}

function Content({
  needsTemplate = false,
  children,
}: {
  readonly needsTemplate?: boolean;
  readonly children: ReactNode;
}): ReactNode {
  const state = useResults(({ isRead, hasResult, isStale, tally }) =>
    !isRead ? 'reading' : !hasResult ? 'none' : needsTemplate && !tally ? 'other' : isStale ? 'stale' : 'current',
  );
  if (state === 'reading') return <Waiting />;
  if (state === 'none')
    return <p className="placeholder muted">There is no result yet. Problems says what is missing.</p>;
  if (state === 'other') return <p className="placeholder muted">This is for CloudFormation templates.</p>;
  return (
    <div className="pane result-content" data-stale={state === 'stale'}>
      <Deferred>{children}</Deferred>
    </div>
  );
}

/** Hidden from the tab's name, which the list of resources says better. */
function ImpactBadge(): ReactNode {
  const count = useAnalysis(({ forecast }) => forecast?.resources.length ?? 0);
  const worst = useAnalysis(({ forecast }) => forecast?.resources[0]?.verdict);
  return count > 0 && <span aria-hidden className={`verdict ${worst} count`} data-count={count} />;
}

const textTab = (view: View): ReactNode => (
  <Content>
    <ResultEditor view={view} />
  </Content>
);

const TABS = [
  { id: 'patched', label: 'Patched', content: textTab('patched') },
  { id: 'resolved', label: 'Resolved', content: textTab('resolved') },
  {
    id: 'changes',
    label: 'Changes',
    content: (
      <Content>
        <ChangesTab />
      </Content>
    ),
  },
  {
    id: 'impact',
    label: (
      <>
        Impact
        <ImpactBadge />
      </>
    ),
    content: (
      <Content needsTemplate>
        <ImpactTab />
      </Content>
    ),
  },
  {
    id: 'graph',
    label: 'Graph',
    content: (
      <Content needsTemplate>
        <GraphTab />
      </Content>
    ),
  },
];

export function ResultPane(): ReactNode {
  const tab = useView(({ resultTab }) => resultTab);
  const tabs = TABS.map((one) => ({
    ...one,
    content: (
      <div className="pane">
        <Toolbar tab={tab} />
        {(tab === 'patched' || tab === 'resolved') && <Summary />}
        {one.content}
      </div>
    ),
  }));
  return (
    <section className="pane" aria-label="Result">
      <PaneTabs
        tabs={tabs}
        activeTabId={tab}
        onChange={({ detail }) => useView.setState({ resultTab: detail.activeTabId as ResultTab })}
      />
    </section>
  );
}
