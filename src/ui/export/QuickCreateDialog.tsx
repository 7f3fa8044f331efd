import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';
import { exporting } from '../../worker/workers.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { HandoutDialog } from './HandoutDialog.tsx';

export default function QuickCreateDialog(): ReactNode {
  const [url, setUrl] = useState('');
  const answer = useAnswer(() => exporting.quickCreate(currentRequest(), url.trim()), [url]);
  return (
    <HandoutDialog title="Quick-create link" answer={url === '' ? { isPending: false } : answer}>
      <FormField
        stretch
        label="The template's S3 URL"
        description="The console reads the template from S3, so upload the patched one first."
      >
        <Input
          value={url}
          placeholder="https://bucket.s3.amazonaws.com/template.yaml"
          onChange={({ detail }) => setUrl(detail.value)}
        />
      </FormField>
    </HandoutDialog>
  );
}
