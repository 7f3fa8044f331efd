// A workspace outside memory: in storage, a link or a zip. `restore.ts` reads it back.
import type { Workspace } from './model.ts';
import { outbound, type Destination } from './outbound.ts';

export interface Saved {
  readonly version: number;
  readonly workspace: Omit<Workspace, 'id'>;
}

export const toSaved = (workspace: Workspace, to: Destination = 'sharing'): Saved => ({
  version: 3,
  workspace: outbound(workspace, to),
});
