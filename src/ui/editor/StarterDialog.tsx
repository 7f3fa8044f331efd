import Checkbox from '@cloudscape-design/components/checkbox';
import type { ReactNode } from 'react';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { Dialog } from '../common/Dialog.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { useDraft } from '../common/useDraft.ts';
import { currentRequest } from '../state/results.ts';
import { useDraftKey } from './useEdited.ts';

export default function StarterDialog(): ReactNode {
  const { value: resources = [], failure } = useAnswer(() => editing.listResources(currentRequest()), []);
  const [query, setQuery] = useDraft(useDraftKey('starter search'));
  const [lines, setLines, forget] = useDraft(useDraftKey('starter ids'));
  const ticked = lines.split('\n').filter((id) => resources.some((resource) => resource.id === id));
  const tick = (id: string, isTicked: boolean): void =>
    setLines((isTicked ? [...ticked, id] : ticked.filter((other) => other !== id)).join('\n'));
  const run = (): Promise<void> => writePatch((request) => editing.writeStarters(request, ticked)).then(forget);
  return (
    <Dialog
      title="Override resources"
      size="medium"
      failure={failure}
      actions={[{ label: 'Write starter patches', disabled: ticked.length === 0, run }]}
    >
      <Search label="Search the resources" query={query} onChange={setQuery} />
      <div className="dialog-list">
        {resources
          .filter(({ id, type, cdkPath = '' }) => isFound(query, id, type, cdkPath))
          .map(({ id, type, cdkPath }) => (
            <Checkbox
              key={id}
              checked={ticked.includes(id)}
              description={cdkPath ? `${type} · ${cdkPath}` : type}
              onChange={({ detail }) => tick(id, detail.checked)}
            >
              {id}
            </Checkbox>
          ))}
      </div>
    </Dialog>
  );
}
