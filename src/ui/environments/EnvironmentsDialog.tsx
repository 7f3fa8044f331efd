import Tabs from '@cloudscape-design/components/tabs';
import type { ReactNode } from 'react';
import { Dialog } from '../common/Dialog.tsx';
import { SCROLL_LABELS } from '../common/PaneTabs.tsx';
import { Difference } from './Difference.tsx';
import { SideBySide } from './SideBySide.tsx';

export const EnvironmentsDialog = (): ReactNode => (
  <Dialog title="Environments" size="max">
    <Tabs
      i18nStrings={SCROLL_LABELS}
      tabs={[
        { id: 'values', label: 'Values', content: <SideBySide /> },
        { id: 'difference', label: 'Difference in the result', content: <Difference /> },
      ]}
    />
  </Dialog>
);
