import { useId, type KeyboardEvent, type ReactNode } from 'react';
import './tabs.css';

interface Props<Id extends string> {
  readonly tabs: readonly Readonly<{ id: Id; label: string; badge?: ReactNode; content: ReactNode }>[];
  readonly activeTabId: Id;
  readonly onChange: (id: Id) => void;
  readonly ariaLabel?: string;
}

/** Tabs that fill their pane. They are tight enough for six on a phone, and wrap where Cloudscape's would scroll. */
export function PaneTabs<Id extends string>({ tabs, activeTabId, onChange, ariaLabel }: Props<Id>): ReactNode {
  const prefix = useId();
  const active = Math.max(
    0,
    tabs.findIndex(({ id }) => id === activeTabId),
  );
  function move(event: KeyboardEvent<HTMLElement>): void {
    const wanted = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: -1 }[event.key];
    const tab = wanted === undefined ? undefined : tabs.at(wanted % tabs.length);
    if (!tab) return;
    event.preventDefault();
    onChange(tab.id);
    document.getElementById(prefix + tab.id)?.focus();
  }
  return (
    <div className="pane tabs">
      <div role="tablist" aria-label={ariaLabel} onKeyDown={move}>
        {tabs.map(({ id, label, badge }, at) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={prefix + id}
            aria-selected={at === active}
            aria-controls={`${prefix}-panel`}
            tabIndex={at === active ? 0 : -1}
            onClick={() => onChange(id)}
          >
            {label}
            {badge}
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
