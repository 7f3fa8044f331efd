import Tabs from '@cloudscape-design/components/tabs';
import type { ReactNode } from 'react';
import { Dialog } from '../common/Dialog.tsx';
import { Difference } from './Difference.tsx';
import { SideBySide } from './SideBySide.tsx';

export default function EnvironmentsDialog(): ReactNode {
  return (
    <Dialog title="Environments" size="max">
      <Tabs
        i18nStrings={{ scrollLeftAriaLabel: 'Earlier tabs', scrollRightAriaLabel: 'Later tabs' }}
        tabs={[
          { id: 'values', label: 'Values', content: <SideBySide /> },
          { id: 'difference', label: 'Difference in the result', content: <Difference /> },
        ]}
      />
    </Dialog>
  );
}
