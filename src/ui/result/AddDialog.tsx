import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import Textarea from '@cloudscape-design/components/textarea';
import { useId, type ReactNode } from 'react';
import type { Container } from '../../engine/index.ts';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { Dialog } from '../common/Dialog.tsx';
import { useDraft } from '../common/useDraft.ts';
import { useDraftKey } from '../editor/useEdited.ts';

export default function AddDialog({ container }: { readonly container: Container }): ReactNode {
  const { path, text, isList, present, suggested } = container;
  const [key, setKey, forgetKey] = useDraft(useDraftKey('add key', text));
  const [value, setValue, forgetValue] = useDraft(useDraftKey('add value', text));
  const listId = useId();
  const name = key.trim();
  const exists = present.includes(name);
  async function run(): Promise<void> {
    await writePatch((request) => editing.writeAddition(request, path, name, value));
    forgetKey();
    forgetValue();
  }
  return (
    <Dialog
      title={isList ? 'Add an item' : 'Add a key'}
      size="medium"
      actions={[{ label: 'Add', disabled: !isList && (name === '' || exists), run }]}
    >
      <span>
        To <code>{text || 'the top level'}</code>
      </span>
      {!isList && (
        <FormField
          stretch
          label="Key"
          errorText={exists && `${name} is there already. Point at it to change its value.`}
        >
          {/* Not an Autosuggest, which Escape empties. */}
          <Input value={key} nativeInputAttributes={{ list: listId }} onChange={({ detail }) => setKey(detail.value)} />
          <datalist id={listId}>
            {suggested.map((option) => (
              <option key={option} value={option} />
            ))}
          </datalist>
        </FormField>
      )}
      <FormField stretch label="Value" description="YAML, so a map, a list or !Ref Name works too.">
        <Textarea value={value} spellcheck={false} rows={5} onChange={({ detail }) => setValue(detail.value)} />
      </FormField>
    </Dialog>
  );
}
