import { useDraft } from '../common/useDraft.ts';
import { useWorkspace } from '../state/view.ts';

/** The name of a draft that belongs to the template in view. */
export const useDraftKey = (...parts: readonly (string | number)[]): string =>
  useWorkspace(({ id, selection }) => JSON.stringify([id, selection.stack, selection.child, ...parts]));

/** `original` as the user has edited it in a dialog. The edits outlast the dialog, for as long as `original` stays. */
export function useEdited(key: string, original: string): [text: string, setText: (text: string) => void] {
  const [text, setText] = useDraft(`${key} text`, original);
  const [over, setOver] = useDraft(`${key} over`, original);
  return [over === original ? text : original, (next) => (setText(next), setOver(original))];
}
