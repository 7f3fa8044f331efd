// The rjsf widgets, one for each kind of control. A value is always one text, as CloudFormation takes it.
import Multiselect from '@cloudscape-design/components/multiselect';
import type { RJSFSchema, WidgetProps } from '@rjsf/utils';
import { useState, type ComponentType, type ReactNode } from 'react';
import type { Control } from '../../engine/index.ts';
import { Choice } from '../common/Choice.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { OnOff } from '../common/OnOff.tsx';
import { useEnvironment } from '../state/view.ts';
import { useTies } from './FieldFrame.tsx';
import { TextControl } from './TextControl.tsx';

type Props = WidgetProps;

const textOf = ({ value }: Props): string => (value as string | undefined) ?? '';

export const itemsIn = (text: string): string[] => (text === '' ? [] : text.split(',').map((item) => item.trim()));

const choicesOf = ({ schema, options }: Props): string[] =>
  (options['enumTexts'] ?? ((schema.items as RJSFSchema | undefined) ?? schema).enum ?? []) as string[];

const Text = (props: Props): ReactNode => (
  <TextControl
    {...useTies().native}
    value={textOf(props)}
    placeholder={props.placeholder}
    readOnly={props.readonly}
    isMasked={props.schema.writeOnly ?? false}
    inputMode={props.schema.type === 'number' ? 'decimal' : 'text'}
    onChange={props.onChange}
  />
);

/** An emptied secret has no value: nobody means the empty password without saying so. */
function MaskedText(props: Props): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <div className="with-button">
      <TextControl
        {...useTies().native}
        value={textOf(props)}
        isMasked={!isShown}
        onChange={(text) => props.onChange(text === '' && props.required ? undefined : text)}
      />
      <LinkButton onClick={() => setShown(!isShown)}>{isShown ? 'Hide' : 'Show'}</LinkButton>
    </div>
  );
}

/** Whoever chose to see one environment's secret did not choose to see the next one's. */
const Secret = (props: Props): ReactNode => <MaskedText key={useEnvironment(({ name }) => name)} {...props} />;

const OneOf = (props: Props): ReactNode => (
  <Choice
    {...useTies().cloudscape}
    options={choicesOf(props)}
    value={props.value as string | undefined}
    onChange={props.onChange}
    placeholder="Choose a value"
  />
);

/** A switch cannot show that it has no value, or a wrong one. */
function Switch(props: Props): ReactNode {
  const [text, choices] = [textOf(props), choicesOf(props)];
  const [off, on] = ['false', 'true'].map((word) => choices.find((choice) => choice.toLowerCase() === word));
  if (props.required || !choices.includes(text)) return <OneOf {...props} />;
  return (
    <OnOff
      label={props.label}
      text={text}
      checked={text === on}
      onChange={(checked) => props.onChange(checked ? on : off)}
    />
  );
}

function SeveralOf(props: Props): ReactNode {
  const optionOf = (item: string) => ({ value: item, label: item || '(empty)' });
  return (
    <Multiselect
      {...useTies().cloudscape}
      expandToViewport
      filteringType="auto"
      filteringAriaLabel="Filter the choices"
      placeholder="Choose values"
      deselectAriaLabel={({ label }) => `Remove ${label}`}
      options={choicesOf(props).map(optionOf)}
      selectedOptions={itemsIn(textOf(props)).map(optionOf)}
      onChange={({ detail }) => props.onChange(detail.selectedOptions.map((option) => option.value).join(','))}
    />
  );
}

const joined = (items: readonly string[], text: string): string => [...items, ...(text === '' ? [] : [text])].join(',');

export interface ItemBoxProps {
  readonly value: string;
  readonly onChange: (text: string) => void;
  readonly onPick?: (item: string) => void;
  readonly onEnter?: () => void;
  readonly onBlur?: () => void;
}

/** What is being typed is already part of the value. Enter, or leaving the field, turns it into tokens. */
export function Tokens(props: Props & { readonly box?: (props: ItemBoxProps) => ReactNode }): ReactNode {
  const value = textOf(props);
  const [typing, setTyping] = useState<{ readonly settled: string[]; readonly text: string }>();
  const { settled, text } =
    typing && joined(typing.settled, typing.text) === value ? typing : { settled: itemsIn(value), text: '' };
  function change(items: string[], next: string): void {
    setTyping({ settled: items, text: next });
    props.onChange(joined(items, next));
  }
  function settle(): void {
    if (text !== '') change([...settled, ...itemsIn(text).filter(Boolean)], '');
  }
  const { native } = useTies();
  const box = {
    value: text,
    // Pasted lines are items.
    onChange: (next: string) => change(settled, next.replace(/\n$/, '').replaceAll(/,?\n/g, ',')),
    onEnter: settle,
    onBlur: settle,
  };
  return (
    <>
      {props.box?.({ ...box, onPick: (item) => change([...settled, item], '') }) ?? (
        <TextControl {...native} {...box} placeholder={props.placeholder || 'Add an item, then Enter'} />
      )}
      <ul className="plain tokens">
        {settled.map((item, index) => (
          <li key={index}>
            {item || '(empty)'}
            <LinkButton
              aria-label={`Remove item ${index + 1}`}
              onClick={() => change(settled.toSpliced(index, 1), text)}
            >
              ×
            </LinkButton>
          </li>
        ))}
      </ul>
    </>
  );
}

export const WIDGETS: Readonly<Record<Control, ComponentType<Props>>> = {
  text: Text,
  number: Text,
  secret: Secret,
  choice: OneOf,
  switch: Switch,
  choices: SeveralOf,
  tokens: Tokens,
};
