// Dialogs that show a text to copy or save.
import Checkbox from '@cloudscape-design/components/checkbox';
import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import SegmentedControl from '@cloudscape-design/components/segmented-control';
import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/document/problem.ts';
import type { Shell } from '../../engine/parameters/deploy-command.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/parameters/files/model.ts';
import type { Handout } from '../../worker/jobs/exporting.ts';
import { exporting } from '../../worker/workers.ts';
import { toSaved } from '../../workspace/format.ts';
import { entryHash, workspaceHash } from '../../workspace/link.ts';
import { environmentOf } from '../../workspace/model.ts';
import { copy, download } from '../actions/hand-out.ts';
import { Choice } from '../common/Choice.tsx';
import { useAnswer, type Answer } from '../common/useAnswer.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';

function HandoutDialog({
  title,
  answer,
  file,
  children,
}: {
  readonly title: string;
  readonly answer: Answer<Handout>;
  readonly file?: string;
  readonly children?: ReactNode;
}): ReactNode {
  const { text = '', warnings } = answer.value ?? {};
  const disabled = answer.isPending || !answer.value;
  const actions = [
    { label: 'Copy', disabled, done: 'Copied.', run: () => copy(text, title) },
    ...(file ? [{ label: `Save ${file}`, disabled, done: 'Saved.', run: () => download(file, text) }] : []),
  ];
  return (
    <Dialog title={title} actions={actions} failure={answer.failure} warnings={warnings}>
      {children}
      {!answer.failure && (
        <textarea
          className="code"
          readOnly
          aria-label={title}
          aria-busy={answer.isPending}
          rows={Math.min(16, Math.max(4, text.split('\n').length))}
          value={text}
        />
      )}
    </Dialog>
  );
}

function SecretsBox({
  checked,
  onChange,
}: {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}): ReactNode {
  const hasSecrets = useResults(
    ({ form, secretInputs }) => secretInputs.length > 0 || form?.fields.some(({ noEcho }) => noEcho),
  );
  return (
    hasSecrets && (
      <Checkbox checked={checked} onChange={({ detail }) => onChange(detail.checked)}>
        Include NoEcho values
      </Checkbox>
    )
  );
}

export function ParameterFileDialog(): ReactNode {
  const [format, setFormat] = useState<ExportFormat>(
    useResults.getState().sourceForm?.kind === 'proton' ? 'proton' : 'aws-cli',
  );
  const [withSecrets, setWithSecrets] = useState(false);
  const answer = useAnswer(() => exporting.parameterFile(currentRequest(), format, withSecrets), [format, withSecrets]);
  const options = Object.entries(EXPORT_FORMATS).map(([name, { title }]) => [name as ExportFormat, title] as const);
  return (
    <HandoutDialog title="Parameter file" answer={answer} file={EXPORT_FORMATS[format].file}>
      <FormField label="Format">
        <Choice options={options} value={format} onChange={setFormat} />
      </FormField>
      <SecretsBox checked={withSecrets} onChange={setWithSecrets} />
    </HandoutDialog>
  );
}

export function CommandDialog(): ReactNode {
  const [shell, setShell] = useState<Shell>('posix');
  const [withSecrets, setWithSecrets] = useState(false);
  const [bucket, setBucket] = useState('');
  const answer = useAnswer(
    () => exporting.command(currentRequest(), shell, withSecrets, bucket.trim()),
    [shell, withSecrets, bucket],
  );
  const shells = [
    { id: 'posix', text: 'bash, zsh, sh' },
    { id: 'powershell', text: 'PowerShell 7.3+' },
  ];
  return (
    <HandoutDialog title="Deploy command" answer={answer}>
      <span>Download the Patched template, and run this in its folder.</span>
      <SegmentedControl
        label="Shell"
        options={shells}
        selectedId={shell}
        onChange={({ detail }) => setShell(detail.selectedId as Shell)}
      />
      <FormField label="S3 bucket" description="Needed for a template over 51,200 bytes.">
        <Input value={bucket} onChange={({ detail }) => setBucket(detail.value)} />
      </FormField>
      <SecretsBox checked={withSecrets} onChange={setWithSecrets} />
    </HandoutDialog>
  );
}

export function QuickCreateDialog(): ReactNode {
  const [url, setUrl] = useState('');
  const answer = useAnswer(() => exporting.quickCreate(currentRequest(), url.trim()), [url]);
  return (
    <HandoutDialog title="Quick-create link" answer={url === '' ? { isPending: false } : answer}>
      <FormField
        stretch
        label="The template's S3 URL"
        description="The console reads the template from S3, so upload the patched one first."
      >
        <Input
          value={url}
          placeholder="https://bucket.s3.amazonaws.com/template.yaml"
          onChange={({ detail }) => setUrl(detail.value)}
        />
      </FormField>
    </HandoutDialog>
  );
}

export function CopilotDialog(): ReactNode {
  const answer = useAnswer(() => exporting.copilotPatches(currentRequest()), []);
  return (
    <HandoutDialog title="Patches for Copilot" answer={answer} file="cfn.patches.yml">
      <span>The same changes as add, remove and replace, with paths that enter no function call.</span>
    </HandoutDialog>
  );
}

export function SchemaDialog(): ReactNode {
  const answer = useAnswer(() => exporting.protonSchema(currentRequest()), []);
  return (
    <HandoutDialog title="Proton schema" answer={answer} file="schema.yaml">
      <span>
        The Parameters as a bundle's input schema. The spec that goes with it is under Export, Parameter file.
      </span>
    </HandoutDialog>
  );
}

/** Chat and mail programs cut links off at about this length, and browsers at about the second. */
const PRACTICAL_LENGTH = 8000;
const BROWSER_LENGTH = 2_000_000;

async function linkOf(isEntry: boolean): Promise<Handout> {
  const workspace = openedWorkspace();
  const hash =
    isEntry && workspace.origin
      ? entryHash(workspace.origin.entry, environmentOf(toSaved(workspace).workspace).values)
      : await workspaceHash(workspace);
  const text = location.origin + location.pathname + hash;
  const length = `The link is ${text.length.toLocaleString('en')} characters long`;
  if (text.length > BROWSER_LENGTH)
    throw new Error(`${length}, which no browser opens. Export the workspace as a zip instead.`);
  return {
    text,
    warnings:
      text.length > PRACTICAL_LENGTH
        ? [`${length}. Chat and mail programs may cut it off, so a zip (under Export) is safer.`]
        : [],
  };
}

export function ShareDialog(): ReactNode {
  const { origin, patches, extras, environments, baseline } = openedWorkspace();
  const [isEntry, setEntry] = useState(false);
  const answer = useAnswer(() => linkOf(isEntry), [isEntry]);
  const parts = [
    'the template',
    plural(patches.filter(({ text }) => text.trim()).length, 'patch file'),
    extras.length > 0 && plural(extras.length, 'other file'),
    baseline.kind === 'pinned' && 'the baseline',
  ];
  const contents = isEntry
    ? "the catalog entry's name and this environment's values"
    : `${parts.filter(Boolean).join(', ')} and ${plural(environments.length, 'environment')}, with values and account ids`;
  return (
    <HandoutDialog title="Link" answer={answer}>
      <span>The link holds {contents}, but no NoEcho value. No server sees any of it; whoever gets the link does.</span>
      {origin && (
        <Checkbox checked={isEntry} onChange={({ detail }) => setEntry(detail.checked)}>
          A short link to the catalog entry, with values only
        </Checkbox>
      )}
    </HandoutDialog>
  );
}
