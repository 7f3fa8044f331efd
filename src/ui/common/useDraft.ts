import { useState } from 'react';

/** In memory only: what is pasted into a dialog may hold a secret. */
const drafts = new Map<string, string>();

/** Text typed into a dialog, which is still there when the dialog opens again. `forget` is for once it has been used. */
export function useDraft(
  key: string,
  initial = '',
): [text: string, setText: (text: string) => void, forget: () => void] {
  const [text, setText] = useState(() => drafts.get(key) ?? initial);
  function change(next: string): void {
    drafts.set(key, next);
    setText(next);
  }
  function forget(): void {
    drafts.delete(key);
    setText(initial);
  }
  return [text, change, forget];
}
