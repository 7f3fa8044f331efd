import { useCatalog } from '../state/catalog.ts';
import { openedWorkspace } from '../state/view.ts';

/** Who locked or hid the fields of the open workspace, to follow "by". */
export function lockHolder(): string {
  if (!openedWorkspace().origin) return 'the project file';
  const title = useCatalog.getState().catalog?.title;
  return title ? `the team's catalog (${title})` : "the team's catalog";
}
