import FormField from '@cloudscape-design/components/form-field';
import { useState, type ReactNode } from 'react';
import { EXPORT_FORMATS } from '../../engine/helpers.ts';
import type { ExportFormat } from '../../engine/index.ts';
import { exporting } from '../../worker/workers.ts';
import { Choice } from '../common/Choice.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { HandoutDialog } from './HandoutDialog.tsx';
import { SecretsBox } from './SecretsBox.tsx';

export default function ParameterFileDialog(): ReactNode {
  const [format, setFormat] = useState<ExportFormat>(
    useResults.getState().sourceForm?.kind === 'proton' ? 'proton' : 'aws-cli',
  );
  const [withSecrets, setWithSecrets] = useState(false);
  const answer = useAnswer(() => exporting.parameterFile(currentRequest(), format, withSecrets), [format, withSecrets]);
  const options = Object.entries(EXPORT_FORMATS).map(([name, { title }]) => [name as ExportFormat, title] as const);
  return (
    <HandoutDialog title="Parameter file" answer={answer} file={EXPORT_FORMATS[format].file}>
      <FormField label="Format">
        <Choice options={options} value={format} onChange={setFormat} />
      </FormField>
      <SecretsBox checked={withSecrets} onChange={setWithSecrets} />
    </HandoutDialog>
  );
}
