import Badge from '@cloudscape-design/components/badge';
import type { ReactNode } from 'react';
import { Choice } from '../common/Choice.tsx';

interface Props {
  readonly label: string;
  readonly files: readonly (readonly [name: string, label: string])[];
  readonly name: string;
  readonly isTeams: boolean;
  readonly onChoose: (name: string) => void;
  /** The menus. */
  readonly children: ReactNode;
}

/** Above an editor: which file it shows, and what can be done with it. */
export function FileBar({ label, files, name, isTeams, onChoose, children }: Props): ReactNode {
  return (
    <div className="row bar">
      <div className="grow">
        {files.length > 1 ? (
          <Choice ariaLabel={label} options={files} value={name} onChange={onChoose} />
        ) : (
          <span className="muted clipped">{name}</span>
        )}
      </div>
      {isTeams && <Badge color="grey">Read-only</Badge>}
      {children}
    </div>
  );
}
