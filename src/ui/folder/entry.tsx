// What the shell mounts. A browser without the File System Access API gets none of it, and saves a zip instead.
import { lazy, Suspense, type ReactNode } from 'react';
import { canPickFolder, pickFolder } from '../../workspace/folder/handle.ts';
import { useFolder } from './state.ts';

const FolderBar = lazy(() => import('./FolderBar.tsx'));

export function LinkedFolder(): ReactNode {
  const id = useFolder(({ link }) => link?.workspaceId);
  return <Suspense>{id !== undefined && <FolderBar key={id} />}</Suspense>;
}

const entry = (text: string, action: 'openFolder' | 'saveInto') =>
  canPickFolder() && {
    text,
    async run(): Promise<void> {
      // The picker opens only straight after the click, so it comes before any loading.
      const handle = await pickFolder();
      if (handle) await (await import('./sync.ts'))[action](handle);
    },
  };

export const openFolderEntry = () => entry('Folder, to save back to…', 'openFolder');
export const saveIntoFolderEntry = () => entry('Save to a folder…', 'saveInto');
