import { useState, type ReactNode } from 'react';
import type { Project } from '../../engine/index.ts';
import { withoutSecrets } from '../../workspace/folder/links.ts';
import { conflictsOf, type Side } from '../../workspace/folder/reconcile.ts';
import { sidesOf, type Synced } from '../../workspace/folder/standing.ts';
import { Dialog } from '../common/Dialog.tsx';
import { conflictSides, conflictTitle } from '../common/conflict-text.ts';
import { openedWorkspace } from '../state/view.ts';
import { useFolder } from './state.ts';
import { settle } from './sync.ts';

const SIDES = [
  ['mine', 'In the page'],
  ['theirs', 'On disk'],
] as const;

function Choices({ link, disk }: { readonly link: Synced; readonly disk: Project }): ReactNode {
  const workspace = openedWorkspace();
  const sides = sidesOf(link, workspace, disk);
  const conflicts = conflictsOf(sides);
  const [choices, setChoices] = useState<readonly (Side | undefined)[]>(() => conflicts.map(() => undefined));
  const chosen = choices.filter((side) => side !== undefined);
  const merge = { label: 'Merge', disabled: chosen.length < conflicts.length, run: () => settle(disk, chosen) };
  const shown = (project: Project) => ({ whole: project, safe: withoutSecrets(project, workspace) });
  return (
    <Dialog title="Changed on both sides" actions={[merge]}>
      <span>
        Choose which to keep. All other changes of both sides are merged, and nothing is written until you save.
      </span>
      <div className="dialog-list stack">
        {conflicts.map((conflict, index) => (
          <fieldset key={index} className="folder-conflict">
            <legend>{conflictTitle(conflict)}</legend>
            {SIDES.map(([side, label], at) => (
              <label key={side}>
                <input
                  type="radio"
                  name={`conflict-${index}`}
                  checked={choices[index] === side}
                  onChange={() => setChoices(choices.with(index, side))}
                />{' '}
                {label}
                <pre>{conflictSides(conflict, shown(workspace.project), shown(sides.theirs))[at]}</pre>
              </label>
            ))}
          </fieldset>
        ))}
      </div>
    </Dialog>
  );
}

export default function FolderConflictsDialog(): ReactNode {
  const { link, trouble, stamps } = useFolder();
  if (!link || trouble?.kind !== 'conflicts') return <Dialog title="Changed on both sides">All is settled.</Dialog>;
  // A further change on disk is a new question.
  return <Choices key={[...(stamps?.values() ?? [])].join()} link={link} disk={trouble.theirs} />;
}
