import Tabs, { type TabsProps } from '@cloudscape-design/components/tabs';
import type { ReactNode } from 'react';

export const SCROLL_LABELS = { scrollLeftAriaLabel: 'Earlier tabs', scrollRightAriaLabel: 'Later tabs' };

/** Tabs that fill their pane. */
export const PaneTabs = (props: TabsProps): ReactNode => (
  <Tabs fitHeight disableContentPaddings i18nStrings={SCROLL_LABELS} {...props} />
);
