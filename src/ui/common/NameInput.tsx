import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';

/** A name that is edited in place, and taken on Enter or on leaving it. Escape closes its dialog, so it takes it too. */
export function NameInput({
  name,
  onRename,
}: {
  readonly name: string;
  readonly onRename: (name: string) => void;
}): ReactNode {
  const [draft, setDraft] = useState<string>();
  function settle(): void {
    if (draft?.trim() && draft.trim() !== name) onRename(draft.trim());
    setDraft(undefined);
  }
  return (
    <Input
      ariaLabel={`Name of ${name}`}
      value={draft ?? name}
      onChange={({ detail }) => setDraft(detail.value)}
      onBlur={settle}
      onKeyDown={({ detail }) => (detail.key === 'Enter' || detail.key === 'Escape') && settle()}
    />
  );
}
