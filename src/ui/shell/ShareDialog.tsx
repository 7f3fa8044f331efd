import Checkbox from '@cloudscape-design/components/checkbox';
import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import type { Handout } from '../../engine/index.ts';
import { workspaceHash } from '../../workspace/link.ts';
import { shortHash } from '../../workspace/short-link.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { HandoutDialog } from '../export/HandoutDialog.tsx';
import { openedWorkspace } from '../state/view.ts';

/** Chat and mail programs cut links off at about this length, and browsers at about the second. */
const PRACTICAL_LENGTH = 8000;
const BROWSER_LENGTH = 2_000_000;

async function linkOf(isShort: boolean): Promise<Handout> {
  const workspace = openedWorkspace();
  const hash = isShort && workspace.origin ? shortHash(workspace, workspace.origin) : await workspaceHash(workspace);
  const text = location.origin + location.pathname + hash;
  const length = `The link is ${text.length.toLocaleString('en')} characters long`;
  if (text.length > BROWSER_LENGTH)
    throw new Error(`${length}, which no browser opens. Export the workspace as a zip instead.`);
  const warning = `${length}. Chat and mail programs may cut it off, so a zip (under Export) is safer.`;
  return { text, warnings: text.length > PRACTICAL_LENGTH ? [warning] : [] };
}

export default function ShareDialog(): ReactNode {
  const { origin, project, baseline, upgrade } = openedWorkspace();
  const [isShort, setShort] = useState(false);
  const answer = useAnswer(() => linkOf(isShort), [isShort]);
  const environments = new Set(project.stacks.flatMap((stack) => stack.environments.map(({ name }) => name)));
  const parts = [
    project.stacks.length > 1 && plural(project.stacks.length, 'stack'),
    plural(project.files.length, 'file'),
    baseline.kind === 'pinned' && 'the baseline',
    upgrade && 'the version before the upgrade',
  ];
  const contents = isShort
    ? "the catalog entry's name and the values of this stack in this environment"
    : `${parts.filter(Boolean).join(', ')} and ${plural(environments.size, 'environment')}, with values and account ids`;
  return (
    <HandoutDialog title="Link" answer={answer}>
      <span>
        The link holds {contents}, but no NoEcho value{project.facts?.length ? ' and no facts' : ''}. No server sees any
        of it; whoever gets the link does.
      </span>
      {origin && (
        <Checkbox checked={isShort} onChange={({ detail }) => setShort(detail.checked)}>
          A short link to the catalog entry, with values only
        </Checkbox>
      )}
    </HandoutDialog>
  );
}
