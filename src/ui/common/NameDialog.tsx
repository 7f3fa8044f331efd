import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import type { ReactNode } from 'react';
import { Dialog } from './Dialog.tsx';
import { useDraft } from './useDraft.ts';

interface Props {
  readonly title: string;
  readonly name: string;
  readonly onName: (name: string) => void;
}

export default function NameDialog({ title, name, onName }: Props): ReactNode {
  const [text, setText, forget] = useDraft(`${title} ${name}`, name);
  const wanted = text.trim();
  const rename = { label: 'Rename', disabled: wanted === '' || wanted === name, run: () => (onName(wanted), forget()) };
  return (
    <Dialog title={title} size="small" actions={[rename]}>
      <FormField label="Name">
        <Input value={text} onChange={({ detail }) => setText(detail.value)} />
      </FormField>
    </Dialog>
  );
}
