// A field that the facts have a list for. Any other value can still be typed.
import Autosuggest from '@cloudscape-design/components/autosuggest';
import type { WidgetProps } from '@rjsf/utils';
import { useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { own } from '../../engine/helpers.ts';
import type { FactItem } from '../../engine/index.ts';
import { itemsIn, Tokens, type ItemBoxProps } from '../parameters/controls.tsx';
import { useTies } from '../parameters/FieldFrame.tsx';
import { useResults } from '../state/results.ts';
import { useEnvironment } from '../state/view.ts';
import { detailsOf, matching } from './choices.ts';
import { useFacts } from './state.ts';

function useChosenVpcs(): string[] {
  const offered = useFacts(({ known }) => known?.offered) ?? {};
  const fields = useResults(({ form }) => form?.fields) ?? [];
  return useEnvironment(
    useShallow(({ values }) =>
      fields.flatMap(({ id, default: initial }) =>
        own(offered, id)?.isVpc ? itemsIn(own(values, id) ?? initial ?? '') : [],
      ),
    ),
  );
}

function SearchBox({
  items,
  value,
  onChange,
  onPick,
  onEnter,
  onBlur,
}: ItemBoxProps & { readonly items: readonly FactItem[] }): ReactNode {
  // A value that is there already does not narrow the list, or no other could be picked.
  const [isSearching, setSearching] = useState(false);
  const hasPicked = useRef(false);
  const { controlId, ariaLabelledby, ariaDescribedby, invalid } = useTies().cloudscape;
  const { shown, count } = matching(items, isSearching ? value : '', useChosenVpcs());
  return (
    <Autosuggest
      {...{ controlId, ariaLabelledby, ariaDescribedby, invalid }}
      expandToViewport
      disableBrowserAutocorrect
      hideEnteredTextOption
      clearAriaLabel="Clear"
      filteringType="manual"
      statusType="finished"
      finishedText={
        count > shown.length ? `${shown.length} of ${count.toLocaleString('en')}. Type to narrow them.` : ''
      }
      empty="Nothing in the facts matches. What you type is used as it is."
      placeholder="Search, or type a value"
      value={value}
      options={shown.map((item) => ({ value: item.id, description: detailsOf(item).join(' · ') }))}
      onChange={({ detail }) => {
        setSearching(true);
        onChange(detail.value);
      }}
      onSelect={({ detail }) => {
        setSearching(false);
        hasPicked.current = true;
        queueMicrotask(() => (hasPicked.current = false));
        onPick?.(detail.value);
      }}
      // The same Enter has picked an item.
      onKeyDown={({ detail }) => detail.key === 'Enter' && !hasPicked.current && onEnter?.()}
      onBlur={() => {
        setSearching(false);
        onBlur?.();
      }}
    />
  );
}

export default function ListedControl(props: WidgetProps): ReactNode {
  const { 'field-id': field, control } = props.options;
  const items = useFacts(({ known }) => own(known?.offered ?? {}, field as string)?.items) ?? [];
  const value = (props.value as string | undefined) ?? '';
  const ids = itemsIn(value);
  const chosen = items.filter(({ id }) => ids.includes(id));
  return (
    <>
      {control === 'tokens' ? (
        <Tokens
          {...props}
          box={(box) => (
            <SearchBox {...box} items={items.filter((item) => !chosen.includes(item) || item.id === box.value)} />
          )}
        />
      ) : (
        <SearchBox items={items} value={value} onChange={props.onChange} />
      )}
      <ul className="plain chosen-facts muted">
        {chosen.map((item) => (
          <li key={item.id}>{[...(ids.length > 1 ? [item.id] : []), ...detailsOf(item)].join(' · ')}</li>
        ))}
      </ul>
    </>
  );
}
