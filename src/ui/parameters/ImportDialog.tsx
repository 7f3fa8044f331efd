import type { ReactNode } from 'react';
import { importValues } from '../actions/import-values.ts';
import { readChosen, type Chosen } from '../actions/read-files.ts';
import { Dialog } from '../common/Dialog.tsx';
import { FileButton } from '../common/FilePicker.tsx';
import { TextBox } from '../common/TextBox.tsx';
import { useDraft } from '../common/useDraft.ts';
import { problemLines } from '../state/notices.ts';
import { closeDialog, useWorkspace } from '../state/view.ts';

async function importChosen(chosen: readonly Chosen[]): Promise<void> {
  const { files, problems } = await readChosen(chosen);
  if (problems.length > 0) throw new Error(problemLines(problems).join(' '));
  await importValues(files);
  closeDialog();
}

export default function ImportDialog(): ReactNode {
  const [text, setText, forget] = useDraft(useWorkspace(({ id }) => `import into ${id}`));
  async function importText(): Promise<void> {
    await importValues([{ name: 'the pasted text', text }]);
    forget();
  }
  return (
    <Dialog title="Import values" actions={[{ label: 'Import', disabled: text.trim() === '', run: importText }]}>
      <span>
        Paste or choose a parameter file of the AWS CLI, CodePipeline, Git sync, SAM, rain or Proton; the output of
        describe-stacks; a map; Key=value lines; or a quick-create link.
      </span>
      <TextBox label="Values to import" text={text} onChange={setText} />
      <div>
        <FileButton iconName="upload" label="Parameter files" onChoose={importChosen}>
          Choose a file
        </FileButton>
      </div>
    </Dialog>
  );
}
