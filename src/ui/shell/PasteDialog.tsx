import type { ReactNode } from 'react';
import { openPasted } from '../actions/open.ts';
import { Dialog } from '../common/Dialog.tsx';
import { TextBox } from '../common/TextBox.tsx';
import { useDraft } from '../common/useDraft.ts';
import { useWorkspace } from '../state/view.ts';

export default function PasteDialog(): ReactNode {
  const [text, setText, forget] = useDraft(useWorkspace(({ id }) => `paste into ${id}`));
  const open = { label: 'Open', disabled: text.trim() === '', run: async () => (await openPasted(text)) && forget() };
  return (
    <Dialog title="Paste" actions={[open]}>
      <span>A template opens as a new workspace. Patches and values go into the one that is open.</span>
      <TextBox label="Text to open" text={text} onChange={setText} />
    </Dialog>
  );
}
