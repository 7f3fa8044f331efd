import type { ReactNode } from 'react';
import { DEFAULT_ENVIRONMENT, isError, newRecipe, projectOf } from '../../engine/helpers.ts';
import type { SourceFile } from '../../engine/index.ts';
import { exporting } from '../../worker/workers.ts';
import { newWorkspace } from '../../workspace/model.ts';
import { openWorkspace } from '../../workspace/store.ts';
import { zipOf } from '../../workspace/zip.ts';
import { download, stemOf } from '../actions/hand-out.ts';
import { Waiting } from '../common/Deferred.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { TextView } from '../monaco/lazy.ts';
import { notify, problemLines } from '../state/notices.ts';
import { currentRequest } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';

export default function ConvertDialog(): ReactNode {
  const { value, failure } = useAnswer(() => exporting.convert(currentRequest()), []);
  const { files = [], environments = [], misfits = [], problems = [] } = value ?? {};
  const [template] = files;
  const { name, selection } = openedWorkspace();
  function open(plain: SourceFile): void {
    const project = projectOf(newRecipe(plain, { environment: environments[0] ?? DEFAULT_ENVIRONMENT, environments }));
    openWorkspace(
      newWorkspace(project, {
        name: `${name} (converted)`,
        selection: { stack: '', child: '', environment: selection.environment },
      }),
    );
    const message = `The converted template does not fit these instances, so they are only in ${name}. Convert each by itself.`;
    if (misfits.length > 0) notify({ topic: 'converted', type: 'warning', message, details: misfits });
  }
  const actions = [
    {
      label: 'Save as a zip',
      disabled: !template,
      done: 'Saved: the template, a parameter file per instance, and the report.',
      run: () => download(`${stemOf(name)}-converted.zip`, zipOf(files)),
    },
    {
      label: 'Open as a new workspace',
      disabled: !template,
      run: () => template && open(template),
    },
  ];
  const fixed = problems.filter(({ code }) => code === 'fixed');
  const warnings = problems.filter(({ severity }) => severity === 'warning').map(({ message }) => message);
  return (
    <Dialog
      title="Convert to a plain template"
      size="max"
      actions={actions}
      failure={failure ?? (problemLines(problems.filter(isError)).join(' ') || undefined)}
      warnings={template && warnings}
    >
      {!value && !failure && <Waiting>Converting</Waiting>}
      {template && (
        <>
          <div className="dialog-editor short">
            <TextView text={template.text} label="The converted template" />
          </div>
          <strong>
            {fixed.length > 0
              ? 'What Jinja decided is now fixed:'
              : 'Nothing had to be fixed: every value is a Parameter.'}
          </strong>
          <ul className="report">
            {fixed.map(({ range, message }, index) => (
              <li key={index}>
                Line {range.line}: {message}
              </li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
