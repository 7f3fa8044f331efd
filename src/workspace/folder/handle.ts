// The parts of the File System Access API that TypeScript's library leaves out, because only some browsers have them.
const ACCESS = { mode: 'readwrite' } as const;

export interface FolderHandle extends FileSystemDirectoryHandle {
  queryPermission(access: typeof ACCESS): Promise<PermissionState>;
  requestPermission(access: typeof ACCESS): Promise<PermissionState>;
}

interface Picking {
  showDirectoryPicker?(access: typeof ACCESS): Promise<FolderHandle>;
}

export const canPickFolder = (): boolean => 'showDirectoryPicker' in globalThis;

/** Nothing if the user thinks better of it. */
export async function pickFolder(): Promise<FolderHandle | undefined> {
  try {
    return await (globalThis as Picking).showDirectoryPicker?.(ACCESS);
  } catch (thrown) {
    if (thrown instanceof DOMException && thrown.name === 'AbortError') return undefined;
    throw thrown;
  }
}

export const isAllowed = async (folder: FolderHandle): Promise<boolean> =>
  (await folder.queryPermission(ACCESS)) === 'granted';

/** The browser asks only during a click. */
export const askPermission = async (folder: FolderHandle): Promise<boolean> =>
  (await isAllowed(folder)) || (await folder.requestPermission(ACCESS)) === 'granted';
