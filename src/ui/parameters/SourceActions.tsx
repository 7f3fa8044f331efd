import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import { leavesOf, withValueAt } from '../../engine/helpers.ts';
import type { SourceForm } from '../../engine/index.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { openDialog } from '../common/open-dialog.ts';
import { placeholderFor } from './placeholders.ts';

export function SourceActions({
  form,
  needed,
}: {
  readonly form: SourceForm;
  readonly needed: readonly string[];
}): ReactNode {
  const open = leavesOf(form.schema).filter(
    ({ path, schema }) => schema['x-found'] && schema.type === 'string' && needed.includes(path.join('.')),
  );
  const fill = (): void =>
    updateEnvironment(({ inputs }) => ({
      inputs: open.reduce((all, { path }) => withValueAt(all, path, placeholderFor(path.at(-1) ?? '')), inputs),
    }));
  return (
    <div className="row source-actions">
      {open.length > 0 && <Button onClick={fill}>Fill {open.length} with placeholders</Button>}
      {form.kind === 'proton' && (
        <Button onClick={() => openDialog(import('../export/ConvertDialog.tsx'))}>Convert</Button>
      )}
    </div>
  );
}
