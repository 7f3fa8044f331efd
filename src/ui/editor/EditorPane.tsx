import type { ReactNode } from 'react';
import { PaneTabs } from '../common/PaneTabs.tsx';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { useResults } from '../state/results.ts';
import { useView } from '../state/view.ts';
import { PatchesTab } from './PatchesTab.tsx';
import { TemplateTab } from './TemplateTab.tsx';

export function EditorPane(): ReactNode {
  const active = useView(({ editorTab }) => editorTab);
  const isRead = useResults((results) => results.isRead);
  const afterForm = (content: ReactNode): ReactNode => (isRead ? <Deferred>{content}</Deferred> : <Waiting />);
  const tabs = [
    { id: 'template', label: 'Template', content: afterForm(<TemplateTab />) },
    { id: 'patches', label: 'Patches', content: afterForm(<PatchesTab />) },
  ] as const;
  return (
    <section className="pane" aria-label="Editor">
      <PaneTabs tabs={tabs} activeTabId={active} onChange={(editorTab) => useView.setState({ editorTab })} />
    </section>
  );
}
