import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { PaneTabs } from '../common/PaneTabs.tsx';
import { EditorPane } from '../editor/EditorPane.tsx';
import { ParametersPane } from '../parameters/ParametersPane.tsx';
import { ProblemsPane, useProblemCount } from '../problems/ProblemsPane.tsx';
import { ResultPane } from '../result/ResultPane.tsx';
import { useResults } from '../state/results.ts';
import { useView, useWorkspace } from '../state/view.ts';

const narrow = matchMedia('(max-width: 900px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

/** What a pane remembers is about one stack, so it starts afresh with the next. */
function Fresh({ pane: Content }: { readonly pane: () => ReactNode }): ReactNode {
  return <Content key={useResults(({ opening }) => opening)} />;
}

function AsTabs(): ReactNode {
  const active = useView((view) => view.pane);
  const count = useProblemCount();
  const tabs = [
    { id: 'parameters', label: 'Parameters', content: <Fresh pane={ParametersPane} /> },
    { id: 'editor', label: 'Editor', content: <Fresh pane={EditorPane} /> },
    { id: 'result', label: 'Result', content: <Fresh pane={ResultPane} /> },
    { id: 'problems', label: count > 0 ? `Problems (${count})` : 'Problems', content: <ProblemsPane /> },
  ] as const;
  return (
    <PaneTabs ariaLabel="Panes" tabs={tabs} activeTabId={active} onChange={(pane) => useView.setState({ pane })} />
  );
}

const HEADLINE_PIXELS = 32;
const ROW_PIXELS = 26;
const MOST_PIXELS = 160;

/** One line while there is nothing to list, and otherwise as high as its list, up to a few rows. */
function ProblemsPanel(): ReactNode {
  const panel = usePanelRef();
  const count = useProblemCount();
  const [isFolded, setFolded] = useState(false);
  const [isOpen, setOpen] = useState(false);
  // One row more, for a heading or a message that wraps.
  const height = count === 0 || isFolded ? 0 : Math.min(MOST_PIXELS, HEADLINE_PIXELS + (count + 1) * ROW_PIXELS);
  useEffect(() => {
    const frame = requestAnimationFrame(() =>
      height === 0 ? panel.current?.collapse() : panel.current?.resize(height),
    );
    return () => cancelAnimationFrame(frame);
  }, [panel, height]);
  function toggle(): void {
    setFolded(isOpen);
    if (!isOpen) panel.current?.resize(MOST_PIXELS);
  }
  return (
    <Panel
      id="problems"
      panelRef={panel}
      collapsible
      collapsedSize={HEADLINE_PIXELS}
      minSize={HEADLINE_PIXELS + ROW_PIXELS}
      defaultSize={HEADLINE_PIXELS}
      groupResizeBehavior="preserve-pixel-size"
      onResize={({ inPixels }) => setOpen(inPixels > HEADLINE_PIXELS + 4)}
    >
      <ProblemsPane fold={{ isOpen, toggle }} />
    </Panel>
  );
}

function SideBySide(): ReactNode {
  const formOnly = useWorkspace((workspace) => workspace.formOnly);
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
        <Group>
          <Panel id="parameters" panelRef={form} collapsible minSize={280} defaultSize={formOnly ? '42%' : '30%'}>
            <Fresh pane={ParametersPane} />
          </Panel>
          <Separator className="separator" aria-label="Resize the form" />
          {!formOnly && (
            <>
              <Panel id="editor" panelRef={editor} collapsible minSize={260} defaultSize="30%">
                <Fresh pane={EditorPane} />
              </Panel>
              <Separator className="separator" aria-label="Resize the editor" />
            </>
          )}
          <Panel id="result" collapsible minSize={340}>
            <Fresh pane={ResultPane} />
          </Panel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the problem list" />
      <ProblemsPanel />
    </Group>
  );
}

export function Panes(): ReactNode {
  return useSyncExternalStore(watchWidth, () => narrow.matches) ? <AsTabs /> : <SideBySide />;
}
