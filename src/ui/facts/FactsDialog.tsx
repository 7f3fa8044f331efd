import Button from '@cloudscape-design/components/button';
import Checkbox from '@cloudscape-design/components/checkbox';
import { useState, type ReactNode } from 'react';
import type { Handout, Shell } from '../../engine/index.ts';
import { facts } from '../../worker/workers.ts';
import { FileButton } from '../common/FilePicker.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { HandoutDialog } from '../export/HandoutDialog.tsx';
import { ShellChoice } from '../export/ShellChoice.tsx';
import { currentRequest, currentUpdate } from '../state/results.ts';
import { useEnvironment, useWorkspace } from '../state/view.ts';
import { addFacts, forgetFacts } from './actions.ts';
import { useFacts } from './state.ts';

async function scriptOf(shell: Shell, isAlone: boolean): Promise<Handout & { readonly actions: readonly string[] }> {
  const script = await facts.script(isAlone ? currentRequest() : currentUpdate(), shell);
  if (typeof script === 'string') throw new Error(`${script} Get the facts of one stack at a time.`);
  return { ...script, warnings: [...script.warnings] };
}

export default function FactsDialog(): ReactNode {
  const [shell, setShell] = useState<Shell>('posix');
  const [isAlone, setAlone] = useState(false);
  const answer = useAnswer(() => scriptOf(shell, isAlone), [shell, isAlone]);
  const isProject = useWorkspace(({ project }) => project.stacks.length > 1);
  const hasFacts = useEnvironment((environment) => Boolean(environment.facts?.length));
  const known = useFacts((state) => state.known);
  return (
    <HandoutDialog title="Facts from your account" answer={answer} file={shell === 'posix' ? 'facts.sh' : 'facts.ps1'}>
      <span>
        Run this script with your own AWS CLI, then drop the folder that it writes on this page. It only reads, and the
        facts go into no link or zip.
      </span>
      {known && (
        <span>
          In use, of {known.place}: {known.contents.join(', ') || 'no lists'}.
          {known.failed.length > 0 && ` These calls failed: ${known.failed.join(', ')}.`}
        </span>
      )}
      <div className="row">
        <FileButton label="A folder of facts" onChoose={addFacts} isFolder>
          Open the folder…
        </FileButton>
        <FileButton label="Files of facts" onChoose={addFacts}>
          Open single outputs…
        </FileButton>
        {hasFacts && <Button onClick={forgetFacts}>Forget the facts</Button>}
      </div>
      <div className="row">
        <ShellChoice shell={shell} onChange={setShell} />
        {isProject && (
          <Checkbox checked={isAlone} onChange={({ detail }) => setAlone(detail.checked)}>
            Only for the stack in view
          </Checkbox>
        )}
      </div>
      {answer.value && <span className="muted">IAM actions: {answer.value.actions.join(', ') || 'none'}.</span>}
    </HandoutDialog>
  );
}
