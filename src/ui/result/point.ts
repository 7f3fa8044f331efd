// Point to patch: operations for the node at the caret of a result.
import type { View } from '../../engine/pipeline/output.ts';
import type { Pointed } from '../../worker/jobs/editing.ts';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { copy } from '../actions/hand-out.ts';
import { openDialog } from '../common/open-dialog.ts';
import { currentRequest } from '../state/results.ts';

export const carets: Record<View, { line: number; column: number }> = {
  patched: { line: 1, column: 1 },
  resolved: { line: 1, column: 1 },
};

const atCaret =
  (act: (pointed: Pointed) => unknown, needsNode = true) =>
  async (view: View): Promise<void> => {
    const pointed = await editing.pointAt(currentRequest(), view, carets[view].line, carets[view].column);
    if (needsNode && pointed.path.length === 0)
      throw new Error('First put the caret on a key or a value in the result.');
    await act(pointed);
  };

export const POINT_ACTIONS = [
  {
    key: 'C',
    label: 'Change this value',
    run: atCaret(({ path }) => writePatch((request) => editing.writeChange(request, path))),
  },
  {
    key: 'A',
    label: 'Add here…',
    run: atCaret((pointed) => openDialog(import('../editor/patching.tsx'), 'AddDialog', { pointed }), false),
  },
  {
    key: 'R',
    label: 'Remove this',
    run: atCaret(({ path }) => writePatch((request) => editing.writeRemoval(request, path))),
  },
  { key: 'P', label: 'Copy path', run: atCaret(({ text }) => copy(text, 'The path')) },
] as const;
