import SegmentedControl from '@cloudscape-design/components/segmented-control';
import type { ReactNode } from 'react';
import type { Shell } from '../../engine/index.ts';

const SHELLS = [
  { id: 'posix', text: 'bash, zsh, sh' },
  { id: 'powershell', text: 'PowerShell 7.3+' },
];

export const ShellChoice = ({ shell, onChange }: { shell: Shell; onChange: (shell: Shell) => void }): ReactNode => (
  <SegmentedControl
    label="Shell"
    options={SHELLS}
    selectedId={shell}
    onChange={({ detail }) => onChange(detail.selectedId as Shell)}
  />
);
