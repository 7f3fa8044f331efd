import ButtonDropdown, { type ButtonDropdownProps } from '@cloudscape-design/components/button-dropdown';
import type { ReactNode } from 'react';
import { attempt } from '../state/notices.ts';

export interface MenuItem {
  readonly text: string;
  readonly run: () => unknown;
  readonly disabled?: boolean;
  readonly checked?: boolean;
}

export type MenuEntry = MenuItem | { readonly text: string; readonly items: readonly (MenuItem | false)[] } | false;

export function Menu({
  entries,
  ...rest
}: { readonly entries: readonly MenuEntry[] } & Omit<ButtonDropdownProps, 'items'>): ReactNode {
  const all: MenuItem[] = [];
  function itemOf(item: MenuItem): ButtonDropdownProps.Item | ButtonDropdownProps.CheckboxItem {
    const { text, checked, disabled = false } = item;
    const id = String(all.push(item) - 1);
    return checked === undefined ? { id, text, disabled } : { id, text, disabled, checked, itemType: 'checkbox' };
  }
  const items = entries
    .filter((entry) => entry !== false)
    .map((entry) =>
      'items' in entry
        ? { text: entry.text, items: entry.items.filter((item) => item !== false).map(itemOf) }
        : itemOf(entry),
    );
  return (
    <ButtonDropdown
      {...rest}
      expandToViewport
      items={items}
      onItemClick={({ detail }) => attempt(() => all[Number(detail.id)]?.run())}
    />
  );
}
