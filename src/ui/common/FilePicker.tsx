import type { ReactNode, Ref } from 'react';
import { chosenFrom, type Chosen } from '../actions/read-files.ts';
import { attempt } from '../state/notices.ts';

interface Props {
  readonly label: string;
  readonly onChoose: (chosen: Chosen[]) => Promise<void>;
  readonly ref: Ref<HTMLInputElement>;
  readonly isFolder?: boolean;
}

/** Out of sight: a button or a menu item clicks it. */
export const FilePicker = ({ label, onChoose, ref, isFolder }: Props): ReactNode => (
  <input
    ref={ref}
    type="file"
    multiple
    className="visually-hidden"
    tabIndex={-1}
    aria-label={label}
    {...(isFolder && { webkitdirectory: '' })}
    onChange={({ target }) => {
      const chosen = chosenFrom(target.files ?? []);
      target.value = '';
      if (chosen.length > 0) attempt(() => onChoose(chosen));
    }}
  />
);
