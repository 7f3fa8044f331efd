import Button from '@cloudscape-design/components/button';
import { useRef, useState, type ReactNode } from 'react';
import { importValues } from '../actions/import-values.ts';
import { readChosen, type Chosen } from '../actions/open.ts';
import { FilePicker } from '../common/FilePicker.tsx';
import { problemLines } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';

const TextBox = ({
  label,
  text,
  onChange,
}: {
  readonly label: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
}): ReactNode => (
  <textarea
    className="code"
    aria-label={label}
    rows={12}
    spellCheck={false}
    value={text}
    onChange={({ target }) => onChange(target.value)}
  />
);

async function importChosen(chosen: readonly Chosen[]): Promise<void> {
  closeDialog();
  const { files, problems } = await readChosen(chosen);
  if (problems.length > 0) throw new Error(problemLines(problems).join(' '));
  await importValues(files);
}

export function ImportDialog(): ReactNode {
  const [text, setText] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  return (
    <Dialog
      title="Import values"
      actions={[
        { label: 'Import', disabled: text.trim() === '', run: () => importValues([{ name: 'the pasted text', text }]) },
      ]}
    >
      <span>
        Paste or choose a parameter file of the AWS CLI, CodePipeline, Git sync, SAM, rain or Proton; the output of
        describe-stacks; a map; Key=value lines; or a quick-create link.
      </span>
      <TextBox label="Values to import" text={text} onChange={setText} />
      <div>
        <Button iconName="upload" onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <FilePicker ref={picker} label="Parameter files" onChoose={importChosen} />
      </div>
    </Dialog>
  );
}

export { NameDialog } from '../common/NameDialog.tsx';
