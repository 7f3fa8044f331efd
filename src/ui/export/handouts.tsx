import Checkbox from '@cloudscape-design/components/checkbox';
import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/document/problem.ts';
import type { Handout } from '../../worker/jobs/exporting.ts';
import { toSaved } from '../../workspace/format.ts';
import { entryHash, workspaceHash } from '../../workspace/link.ts';
import { environmentOf } from '../../workspace/model.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { openedWorkspace } from '../state/view.ts';
import { HandoutDialog } from './HandoutDialog.tsx';

export { CommandDialog } from './CommandDialog.tsx';
export { CopilotDialog } from './CopilotDialog.tsx';
export { ParameterFileDialog } from './ParameterFileDialog.tsx';
export { QuickCreateDialog } from './QuickCreateDialog.tsx';
export { SchemaDialog } from './SchemaDialog.tsx';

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
