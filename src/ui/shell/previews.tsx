import type { ReactNode } from 'react';
import { analysis } from '../../worker/workers.ts';
import { Waiting } from '../common/Deferred.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { TextView } from '../monaco/lazy.ts';
import { comparing } from '../state/analysis.ts';
import { Dialog } from '../common/Dialog.tsx';

export { ConvertDialog } from './ConvertDialog.tsx';

export function ChildDialog({ id }: { readonly id: string }): ReactNode {
  const { value, failure } = useAnswer(() => analysis.previewChild(comparing(), id), [id]);
  return (
    <Dialog title={`${id}, resolved with what its parent passes`} size="max" failure={failure}>
      <div className="dialog-editor">
        {value === undefined ? <Waiting /> : <TextView text={value} label="The nested stack" />}
      </div>
    </Dialog>
  );
}
