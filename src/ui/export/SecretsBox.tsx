import Checkbox from '@cloudscape-design/components/checkbox';
import type { ReactNode } from 'react';
import { useResults } from '../state/results.ts';

export function SecretsBox({
  checked,
  onChange,
}: {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}): ReactNode {
  const hasSecrets = useResults(
    ({ form, secretInputs }) => secretInputs.length > 0 || form?.fields.some(({ noEcho }) => noEcho),
  );
  return (
    hasSecrets && (
      <Checkbox checked={checked} onChange={({ detail }) => onChange(detail.checked)}>
        Include NoEcho values
      </Checkbox>
    )
  );
}
