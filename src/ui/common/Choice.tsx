import Select, { type SelectProps } from '@cloudscape-design/components/select';
import type { ReactNode } from 'react';

interface Props<Value extends string> extends Omit<SelectProps, 'options' | 'selectedOption' | 'onChange'> {
  /** Each value, or each with its label. */
  readonly options: readonly (Value | readonly [value: Value, label: string])[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
}

const FILTERED_FROM = 8;

export function Choice<Value extends string>({ options, value, onChange, ...rest }: Props<Value>): ReactNode {
  const optionOf = (given: Props<Value>['options'][number]) =>
    typeof given === 'string' ? { value: given, label: given || '(empty)' } : { value: given[0], label: given[1] };
  const all = options.map(optionOf);
  return (
    <Select
      expandToViewport
      filteringType={all.length >= FILTERED_FROM ? 'auto' : 'none'}
      filteringAriaLabel="Filter the choices"
      noMatch="No match"
      {...rest}
      options={all}
      selectedOption={value === undefined ? null : (all.find((option) => option.value === value) ?? optionOf(value))}
      onChange={({ detail }) => onChange((detail.selectedOption.value ?? '') as Value)}
    />
  );
}
