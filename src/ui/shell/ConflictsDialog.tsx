import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import { publishedFor } from '../../workspace/carry-over.ts';
import { withSide, type Side } from '../../workspace/folder/reconcile.ts';
import type { Conflict, Origin } from '../../workspace/model.ts';
import { outbound } from '../../workspace/outbound.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { undoable } from '../actions/undo.ts';
import { conflictSides, conflictTitle } from '../common/conflict-text.ts';
import { Dialog } from '../common/Dialog.tsx';
import { Table } from '../common/Table.tsx';
import { attempt } from '../state/notices.ts';
import { openedWorkspace, useWorkspace } from '../state/view.ts';

function settle(origin: Origin, conflict: Conflict, side: Side): void {
  const mine = openedWorkspace().project;
  const project = withSide(mine, publishedFor(mine, origin.published), conflict, side);
  if (!project) {
    const file = conflict.kind === 'lines' && conflict.file;
    throw new Error(`The team's lines are no longer in ${file}. Copy yours from here into the editor.`);
  }
  const conflicts = origin.conflicts.filter((other) => other !== conflict);
  undoable(`Settled ${conflictTitle(conflict)}.`, () =>
    updateWorkspace(() => ({ project, origin: { ...origin, conflicts } })),
  );
}

export default function ConflictsDialog(): ReactNode {
  const workspace = useWorkspace((opened) => opened);
  const { origin } = workspace;
  if (!origin?.conflicts.length) return <Dialog title="Conflicts">All are settled.</Dialog>;
  const mine = { whole: workspace.project, safe: outbound(workspace, 'sharing').project };
  const published = publishedFor(workspace.project, origin.published);
  const theirs = { whole: published, safe: published };
  const row = (conflict: Conflict, index: number): ReactNode => (
    <tr key={index}>
      <th scope="row">{conflictTitle(conflict)}</th>
      {conflictSides(conflict, mine, theirs).map((text, at) => {
        const side = at === 0 ? 'mine' : 'theirs';
        const label = side === 'mine' ? 'Use mine' : "Use the team's";
        return (
          <td key={side} className="conflict-side">
            <pre>{text}</pre>
            <Button
              ariaLabel={`${label} for ${conflictTitle(conflict)}`}
              onClick={() => attempt(() => settle(origin, conflict, side))}
            >
              {label}
            </Button>
          </td>
        );
      })}
    </tr>
  );
  return (
    <Dialog title="Conflicts">
      <span>
        You and the team changed the same thing. Until you choose, a value stays as you have it, and a template has the
        team's lines.
      </span>
      <div className="dialog-list table">
        <Table label="Conflicts" columns={[['Where'], ['Yours'], ["The team's"]]} rows={origin.conflicts.map(row)} />
      </div>
    </Dialog>
  );
}
