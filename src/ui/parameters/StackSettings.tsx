import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';
import { REGIONS } from '../../engine/parameters/regions.ts';
import { STACK_SETTINGS } from '../../engine/parameters/stack-settings.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { useEnvironment } from '../state/view.ts';

/** Only a well-formed value reaches the environment; the rest stays here while it is typed. */
function Setting({ name, label }: { readonly name: keyof typeof STACK_SETTINGS; readonly label: string }): ReactNode {
  const value = useEnvironment((environment) => environment[name]);
  const [draft, setDraft] = useState<{ readonly text: string; readonly over: string }>();
  const { pattern, rule } = STACK_SETTINGS[name];
  const wrong = draft?.over === value ? draft.text : undefined;
  function change(text: string): void {
    const isValid = pattern.test(text) || (text === '' && name !== 'region');
    setDraft(isValid ? undefined : { text, over: value });
    if (isValid) updateEnvironment(() => ({ [name]: text }));
  }
  return (
    <FormField label={label} errorText={wrong !== undefined && rule}>
      <Input
        value={wrong ?? value}
        placeholder="Unknown"
        autoComplete={false}
        spellcheck={false}
        nativeInputAttributes={name === 'region' ? { list: 'regions' } : {}}
        onChange={({ detail }) => change(detail.value.trim())}
      />
    </FormField>
  );
}

export function StackSettings(): ReactNode {
  const environment = useEnvironment(({ name }) => name);
  return (
    <section className="stack-settings" aria-label="Stack" key={environment}>
      <Setting name="region" label="Region" />
      <Setting name="account" label="Account" />
      <Setting name="stackName" label="Stack name" />
      <datalist id="regions">
        {REGIONS.map((region) => (
          <option key={region} value={region} />
        ))}
      </datalist>
    </section>
  );
}
