import Button, { type ButtonProps } from '@cloudscape-design/components/button';
import { useRef, type ReactNode, type Ref } from 'react';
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

export function FileButton({ label, onChoose, isFolder, ...button }: Omit<Props, 'ref'> & ButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <FilePicker ref={picker} label={label} onChoose={onChoose} isFolder={isFolder} />
    </>
  );
}
