// One control for each kind of field. A value is always one text, as CloudFormation takes it.
import Button from '@cloudscape-design/components/button';
import Input from '@cloudscape-design/components/input';
import Multiselect from '@cloudscape-design/components/multiselect';
import Textarea from '@cloudscape-design/components/textarea';
import TokenGroup from '@cloudscape-design/components/token-group';
import { useState, type ComponentType, type ReactNode } from 'react';
import type { Control, Field } from '../../engine/parameters/model.ts';
import { Choice } from '../common/Choice.tsx';
import { OnOff } from '../common/OnOff.tsx';

interface Props {
  readonly field: Field;
  /** What was entered, or else the default. */
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

const itemsIn = (text = ''): string[] => (text === '' ? [] : text.split(',').map((item) => item.trim()));
const AS_TYPED = { autoComplete: false, disableBrowserAutocorrect: true, spellcheck: false };

function Text({ field, value = '', onChange }: Props): ReactNode {
  // An input would drop the line breaks of a value that has some.
  const [hasLines, setHasLines] = useState(false);
  if (!hasLines && value.includes('\n')) setHasLines(true);
  if (hasLines) return <Textarea {...AS_TYPED} value={value} onChange={({ detail }) => onChange(detail.value)} />;
  const inputMode = field.control === 'number' ? 'decimal' : 'text';
  return (
    <Input
      {...AS_TYPED}
      value={value}
      placeholder={field.placeholder}
      inputMode={inputMode}
      onChange={({ detail }) => onChange(detail.value)}
    />
  );
}

function Secret({ value = '', onChange }: Props): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <div className="with-button">
      <Input
        {...AS_TYPED}
        type={isShown ? 'text' : 'password'}
        value={value}
        onChange={({ detail }) => onChange(detail.value)}
      />
      <Button variant="inline-link" formAction="none" onClick={() => setShown(!isShown)}>
        {isShown ? 'Hide' : 'Show'}
      </Button>
    </div>
  );
}

const OneOf = ({ field, value, onChange }: Props): ReactNode => (
  <Choice options={field.options} value={value} onChange={onChange} placeholder="Choose a value" />
);

/** A switch cannot show that it has no value, or a wrong one. */
function Switch(props: Props): ReactNode {
  const { field, value = '', onChange } = props;
  const [off = 'false', on = 'true'] = field.options;
  if (field.default === undefined || !field.options.includes(value)) return <OneOf {...props} />;
  return (
    <OnOff
      label={field.label}
      text={value}
      checked={value === on}
      onChange={(checked) => onChange(checked ? on : off)}
    />
  );
}

function SeveralOf({ field, value, onChange }: Props): ReactNode {
  const optionOf = (item: string) => ({ value: item, label: item || '(empty)' });
  return (
    <Multiselect
      expandToViewport
      filteringType="auto"
      filteringAriaLabel="Filter the choices"
      placeholder="Choose values"
      deselectAriaLabel={({ label }) => `Remove ${label}`}
      options={field.options.map(optionOf)}
      selectedOptions={itemsIn(value).map(optionOf)}
      onChange={({ detail }) => onChange(detail.selectedOptions.map((option) => option.value).join(','))}
    />
  );
}

/** What is being typed is already part of the value. Enter, or leaving the field, turns it into tokens. */
function Tokens({ field, value = '', onChange }: Props): ReactNode {
  const [typing, setTyping] = useState<{ readonly settled: string[]; readonly text: string }>();
  const joined = (items: readonly string[], text: string): string =>
    [...items, ...(text === '' ? [] : [text])].join(',');
  const { settled, text } =
    typing && joined(typing.settled, typing.text) === value ? typing : { settled: itemsIn(value), text: '' };
  function change(items: string[], next: string): void {
    setTyping({ settled: items, text: next });
    onChange(joined(items, next));
  }
  function settle(): void {
    if (text !== '') change([...settled, ...itemsIn(text).filter(Boolean)], '');
  }
  return (
    <>
      <Input
        {...AS_TYPED}
        value={text}
        placeholder={field.placeholder || 'Add an item, then press Enter'}
        onChange={({ detail }) => change(settled, detail.value)}
        onKeyDown={({ detail }) => detail.key === 'Enter' && settle()}
        onBlur={settle}
      />
      {settled.length > 0 && (
        <TokenGroup
          items={settled.map((item, index) => ({ label: item || '(empty)', dismissLabel: `Remove item ${index + 1}` }))}
          onDismiss={({ detail }) => change(settled.toSpliced(detail.itemIndex, 1), text)}
        />
      )}
    </>
  );
}

export const CONTROLS: Readonly<Record<Control, ComponentType<Props>>> = {
  text: Text,
  number: Text,
  secret: Secret,
  choice: OneOf,
  switch: Switch,
  choices: SeveralOf,
  tokens: Tokens,
};
