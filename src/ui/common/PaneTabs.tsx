import { useId, type KeyboardEvent, type ReactNode } from 'react';
import './tabs.css';

export const SCROLL_LABELS = { scrollLeftAriaLabel: 'Earlier tabs', scrollRightAriaLabel: 'Later tabs' };

interface Props {
  readonly tabs: readonly { readonly id: string; readonly label: ReactNode; readonly content: ReactNode }[];
  readonly activeTabId: string;
  readonly onChange: (event: { readonly detail: { readonly activeTabId: string } }) => void;
  readonly ariaLabel?: string;
}

/** Tabs that fill their pane. They are tight enough for six on a phone, and wrap where Cloudscape's would scroll. */
export function PaneTabs({ tabs, activeTabId, onChange, ariaLabel }: Props): ReactNode {
  const prefix = useId();
  const active = Math.max(
    0,
    tabs.findIndex(({ id }) => id === activeTabId),
  );
  const choose = (id: string): void => onChange({ detail: { activeTabId: id } });
  function move(event: KeyboardEvent<HTMLElement>): void {
    const wanted = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: -1 }[event.key];
    const tab = wanted === undefined ? undefined : tabs.at(wanted % tabs.length);
    if (!tab) return;
    event.preventDefault();
    choose(tab.id);
    document.getElementById(prefix + tab.id)?.focus();
  }
  return (
    <div className="pane tabs">
      <div role="tablist" aria-label={ariaLabel} onKeyDown={move}>
        {tabs.map(({ id, label }, at) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={prefix + id}
            aria-selected={at === active}
            aria-controls={`${prefix}-panel`}
            tabIndex={at === active ? 0 : -1}
            onClick={() => choose(id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div
        key={tabs[active]?.id}
        className="pane"
        role="tabpanel"
        id={`${prefix}-panel`}
        aria-labelledby={prefix + tabs[active]?.id}
      >
        {tabs[active]?.content}
      </div>
    </div>
  );
}
