import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import SegmentedControl from '@cloudscape-design/components/segmented-control';
import { useState, type ReactNode } from 'react';
import type { DeployTool, Shell } from '../../engine/index.ts';
import { exporting } from '../../worker/workers.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { HandoutDialog } from './HandoutDialog.tsx';
import { SecretsBox } from './SecretsBox.tsx';
import { ShellChoice } from './ShellChoice.tsx';

const TOOLS = [
  { id: 'aws', text: 'AWS CLI' },
  { id: 'sam', text: 'SAM CLI' },
];

export default function CommandDialog(): ReactNode {
  const [shell, setShell] = useState<Shell>('posix');
  const [tool, setTool] = useState<DeployTool>();
  const [withSecrets, setWithSecrets] = useState(false);
  const [bucket, setBucket] = useState('');
  const choices = { shell, tool, withSecrets, bucket: bucket.trim() };
  const answer = useAnswer(() => exporting.command(currentRequest(), choices), [choices]);
  return (
    <HandoutDialog title="Deploy command" answer={answer}>
      <span>Download the Patched template, put it beside the files that it names, and run this in its folder.</span>
      <div className="row">
        <SegmentedControl
          label="Tool"
          options={TOOLS}
          selectedId={tool ?? answer.value?.tool ?? null}
          onChange={({ detail }) => setTool(detail.selectedId as DeployTool)}
        />
        <ShellChoice shell={shell} onChange={setShell} />
      </div>
      <FormField label="S3 bucket" description="Needed for local files, and for a template over 51,200 bytes.">
        <Input value={bucket} onChange={({ detail }) => setBucket(detail.value)} />
      </FormField>
      <SecretsBox checked={withSecrets} onChange={setWithSecrets} />
    </HandoutDialog>
  );
}
