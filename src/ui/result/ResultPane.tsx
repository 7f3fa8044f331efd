import type { ReactNode } from 'react';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { PaneTabs } from '../common/PaneTabs.tsx';
import { useResults } from '../state/results.ts';
import { useView, type ResultTab } from '../state/view.ts';
import { ResultBar } from './ResultBar.tsx';
import { Summary } from './Summary.tsx';
import { TABS } from './tabs.tsx';
import './result.css';

function Content({ tab }: { readonly tab: ResultTab }): ReactNode {
  const { isReport, standsAlone, content } = TABS[tab];
  const state = useResults(({ isRead, hasResult, isStale, tally }) =>
    !isRead ? 'reading' : !hasResult ? 'none' : isReport && !tally ? 'other' : isStale ? 'stale' : 'current',
  );
  if (state === 'reading') return <Waiting />;
  if (standsAlone && state !== 'other') return <Deferred>{content}</Deferred>;
  if (state === 'none')
    return <p className="placeholder muted">There is no result yet. Problems says what is missing.</p>;
  if (state === 'other') return <p className="placeholder muted">This is for CloudFormation templates.</p>;
  return (
    <div className="pane result-content" data-stale={state === 'stale'}>
      <Deferred>{content}</Deferred>
    </div>
  );
}

export function ResultPane(): ReactNode {
  const tab = useView(({ resultTab }) => resultTab);
  const content = (
    <>
      <ResultBar tab={tab} />
      {tab === 'resolved' && <Summary />}
      <Content tab={tab} />
    </>
  );
  const tabs = Object.entries(TABS).map(([id, { label, badge }]) => ({ id: id as ResultTab, content, label, badge }));
  return (
    <section className="pane" aria-label="Result">
      <PaneTabs tabs={tabs} activeTabId={tab} onChange={(resultTab) => useView.setState({ resultTab })} />
    </section>
  );
}
