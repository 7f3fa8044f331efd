import { useState, type ReactNode } from 'react';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { readOne, type Chosen } from '../actions/read-files.ts';
import { Dialog } from '../common/Dialog.tsx';
import { FileButton } from '../common/FilePicker.tsx';
import { TextView } from '../monaco/lazy.ts';
import { resultLines } from '../state/results.ts';
import { useDraftKey, useEdited } from './useEdited.ts';

export default function EditCopyDialog(): ReactNode {
  const [patched] = useState(() => resultLines.patched.join('\n'));
  const [text, setText, onWritten] = useEdited(useDraftKey('copy'), patched);
  const open = async (chosen: readonly Chosen[]): Promise<void> => setText((await readOne(chosen)).text);
  const run = (): Promise<void> => writePatch((request) => editing.writeDifference(request, text)).then(onWritten);
  return (
    <Dialog title="Edit a copy" size="max" actions={[{ label: 'Write the patch', run }]}>
      <div className="row spread">
        <span>Change this copy of the patched template as you like. The difference becomes operations.</span>
        <FileButton iconName="upload" label="A changed template" onChoose={open}>
          Open a changed one
        </FileButton>
      </div>
      <div className="dialog-editor">
        <TextView text={text} label="The copy" onChange={setText} />
      </div>
    </Dialog>
  );
}
