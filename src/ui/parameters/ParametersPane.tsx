import Button from '@cloudscape-design/components/button';
import Checkbox from '@cloudscape-design/components/checkbox';
import { lazy, useEffect, useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { leavesOf, withValueAt } from '../../engine/sources/inputs.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useResults } from '../state/results.ts';
import { useView } from '../state/view.ts';
import { Assumptions } from './Assumptions.tsx';
import { ParameterForm, VisibleFields } from './ParameterForm.tsx';
import { placeholderFor } from './placeholders.ts';
import { StackSettings } from './StackSettings.tsx';
import './parameters.css';

const InputsForm = lazy(() => import('./InputsForm.tsx'));

function SourceActions({ missing }: { readonly missing: readonly string[] }): ReactNode {
  const form = useResults(({ sourceForm }) => sourceForm);
  const open = leavesOf(form?.schema ?? {}).filter(
    ({ path, schema }) => schema['x-found'] && schema.type === 'string' && missing.includes(path.join('.')),
  );
  const fill = (): void =>
    updateEnvironment(({ inputs }) => ({
      inputs: open.reduce((all, { path }) => withValueAt(all, path, placeholderFor(path.at(-1) ?? '')), inputs),
    }));
  return (
    <div className="row">
      {open.length > 0 && <Button onClick={fill}>Fill {open.length} with placeholders</Button>}
      {form?.kind === 'proton' && (
        <Button onClick={() => openDialog(import('../shell/previews.tsx'), 'ConvertDialog')}>Convert</Button>
      )}
    </div>
  );
}

function Fields(): ReactNode {
  const [form, sourceForm, isRead, isStale] = useResults(
    useShallow((results) => [results.form, results.sourceForm, results.isRead, results.isStale] as const),
  );
  const missing = useResults(
    useShallow(({ problems }) => [
      ...new Set(problems.flatMap(({ code, fields = [] }) => (code === 'missing-value' ? fields : []))),
    ]),
  );
  const [query, setQuery] = useState('');
  // A field stays in view once it has been filled in, or it would vanish at the first key.
  const [needed, setNeeded] = useState<readonly string[]>();
  useEffect(
    () =>
      useView.subscribe(({ revealField }, before) => {
        if (revealField === before.revealField) return;
        setQuery('');
        setNeeded(undefined);
      }),
    [],
  );
  const visible = useMemo(() => {
    if (!needed && query.trim() === '') return undefined;
    const all = [
      ...leavesOf(sourceForm?.schema ?? {}).map(({ path, schema }) => ({
        id: path.join('.'),
        label: schema.title,
        description: schema.description,
      })),
      ...(form?.fields ?? []),
    ];
    return new Set(
      all
        .filter(
          (field) =>
            isFound(query, field.id, field.label, field.description) &&
            (!needed || needed.includes(field.id) || missing.includes(field.id)),
        )
        .map(({ id }) => id),
    );
  }, [form, sourceForm, query, needed, missing]);

  if (!isRead) return <Waiting>Reading the template</Waiting>;
  if (!sourceForm && !form?.fields.length) {
    return (
      <div className="scrolling padded">
        <p className="muted">
          {form
            ? 'This template has no parameters. A patch can change anything in it.'
            : isStale
              ? 'The form appears once the template can be read.'
              : 'This is not a CloudFormation template, so it has no form. Patches work all the same.'}
        </p>
        <Assumptions />
      </div>
    );
  }
  return (
    <>
      <div className="filters">
        <Search label="Search the fields" query={query} onChange={setQuery} />
        <div className="row spread">
          <Checkbox
            checked={needed !== undefined}
            onChange={({ detail }) => setNeeded(detail.checked ? missing : undefined)}
          >
            Only those that need a value ({missing.length})
          </Checkbox>
          <Button variant="inline-link" onClick={() => openDialog(import('../shell/opening.tsx'), 'ImportDialog')}>
            Import values
          </Button>
        </div>
        {sourceForm && <SourceActions missing={missing} />}
      </div>
      <div className="scrolling padded">
        <VisibleFields value={visible}>
          {sourceForm && (
            <Deferred>
              <InputsForm form={sourceForm} />
            </Deferred>
          )}
          {form && <ParameterForm form={form} />}
        </VisibleFields>
        {visible?.size === 0 && <p className="muted">No field matches.</p>}
        {!visible && <Assumptions />}
      </div>
    </>
  );
}

export const ParametersPane = (): ReactNode => (
  <div className="pane">
    <StackSettings />
    <section className="pane" aria-label="Parameters">
      <h2 className="visually-hidden">Parameters</h2>
      <Fields />
    </section>
  </div>
);
