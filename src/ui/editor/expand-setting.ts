import { updateStack } from '../../workspace/store.ts';
import { undoable } from '../actions/undo.ts';

/** It changes what every operation is applied to, so it is announced, and can be undone. */
export const setExpand = (expand: boolean): void =>
  undoable(
    expand
      ? 'Loops, includes and SAM are expanded before the patches, and Patched is a plain template.'
      : 'The patches apply to the template as it is written.',
    () => updateStack(() => ({ expand })),
  );
