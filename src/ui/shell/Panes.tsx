import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { PaneTabs } from '../common/PaneTabs.tsx';
import { EditorPane } from '../editor/EditorPane.tsx';
import { ParametersPane } from '../parameters/ParametersPane.tsx';
import { ProblemsPane } from '../problems/ProblemsPane.tsx';
import { ResultPane } from '../result/ResultPane.tsx';
import { useProblems } from '../state/problems.ts';
import { useResults } from '../state/results.ts';
import { useView, useWorkspace, type Pane } from '../state/view.ts';

const narrow = matchMedia('(max-width: 900px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

function AsTabs({ formOnly }: { readonly formOnly: boolean }): ReactNode {
  const pane = useView((view) => view.pane);
  const count = useProblems(({ all }) => all.length);
  const tabs = [
    { id: 'parameters', label: 'Parameters', content: <ParametersPane /> },
    ...(formOnly ? [] : [{ id: 'editor', label: 'Editor', content: <EditorPane /> }]),
    { id: 'result', label: 'Result', content: <ResultPane /> },
    { id: 'problems', label: `Problems (${count})`, content: <ProblemsPane /> },
  ];
  const active = formOnly && pane === 'editor' ? 'parameters' : pane;
  return (
    <div className="pane narrow">
      <PaneTabs
        ariaLabel="Panes"
        tabs={tabs}
        activeTabId={active}
        onChange={({ detail }) => useView.setState({ pane: detail.activeTabId as Pane })}
      />
    </div>
  );
}

function SideBySide({ formOnly }: { readonly formOnly: boolean }): ReactNode {
  const [form, editor] = [usePanelRef(), usePanelRef()];
  useEffect(
    () =>
      useView.subscribe(({ reveal, revealField }, before) => {
        if (reveal && reveal !== before.reveal) editor.current?.expand();
        if (revealField && revealField !== before.revealField) form.current?.expand();
      }),
    [form, editor],
  );
  return (
    <Group orientation="vertical" className="panes">
      <Panel id="top" minSize="30%">
        <Group key={String(formOnly)}>
          <Panel id="parameters" panelRef={form} collapsible minSize={260} defaultSize={formOnly ? '42%' : '27%'}>
            <ParametersPane />
          </Panel>
          <Separator className="separator" aria-label="Resize the form" />
          {!formOnly && (
            <>
              <Panel id="editor" panelRef={editor} collapsible minSize={260} defaultSize="34%">
                <EditorPane />
              </Panel>
              <Separator className="separator" aria-label="Resize the editor" />
            </>
          )}
          <Panel id="result" collapsible minSize={280}>
            <ResultPane />
          </Panel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the problem list" />
      <Panel id="problems" collapsible collapsedSize={34} minSize={80} defaultSize={150}>
        <ProblemsPane />
      </Panel>
    </Group>
  );
}

export function Panes(): ReactNode {
  const isNarrow = useSyncExternalStore(watchWidth, () => narrow.matches);
  const formOnly = useWorkspace((workspace) => workspace.formOnly);
  const opening = useResults((results) => results.opening);
  return isNarrow ? <AsTabs key={opening} formOnly={formOnly} /> : <SideBySide key={opening} formOnly={formOnly} />;
}
