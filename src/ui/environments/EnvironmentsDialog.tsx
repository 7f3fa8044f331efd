import Button from '@cloudscape-design/components/button';
import Checkbox from '@cloudscape-design/components/checkbox';
import FormField from '@cloudscape-design/components/form-field';
import Tabs from '@cloudscape-design/components/tabs';
import { useState, type ReactNode } from 'react';
import { own } from '../../engine/document/plain.ts';
import { freeName } from '../../engine/project/file-names.ts';
import { DEFAULT_ENVIRONMENT } from '../../engine/project/recipe.ts';
import { leavesOf, valueAt, withDefaults } from '../../engine/sources/inputs.ts';
import type { Environment } from '../../engine/sources/model.ts';
import { explaining } from '../../worker/workers.ts';
import { recipeOf } from '../../workspace/model.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { withUndo } from '../actions/edit.ts';
import { Choice } from '../common/Choice.tsx';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { SCROLL_LABELS } from '../common/PaneTabs.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { DiffView } from '../monaco/lazy.ts';
import { useResults } from '../state/results.ts';
import { openedWorkspace, useWorkspace } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';
import { NameInput } from '../common/NameInput.tsx';

const unusedName = (name: string): string =>
  freeName(
    name,
    openedWorkspace().environments.map((other) => other.name),
  );

const add = (like: Environment, name: string): void =>
  updateWorkspace(({ environments }) => ({ environments: [...environments, { ...like, name: unusedName(name) }] }));

function rename(old: string, wanted: string): void {
  const name = wanted.toLowerCase() === old.toLowerCase() ? wanted : unusedName(wanted);
  updateWorkspace(({ environments, activeEnvironment, baseline }) => ({
    environments: environments.map((environment) =>
      environment.name === old ? { ...environment, name } : environment,
    ),
    activeEnvironment: activeEnvironment === old ? name : activeEnvironment,
    baseline: baseline.kind === 'environment' && baseline.name === old ? { ...baseline, name } : baseline,
  }));
}

function remove(name: string): void {
  const { environments: all, activeEnvironment: active, baseline } = openedWorkspace();
  const environments = all.filter((environment) => environment.name !== name);
  const activeEnvironment = active === name ? (environments[0]?.name ?? '') : active;
  withUndo(
    {
      environments,
      activeEnvironment,
      ...(baseline.kind === 'environment' && baseline.name === name && { baseline: { kind: 'unpatched' } }),
    },
    `Deleted the environment ${name}.`,
  );
}

interface Row {
  readonly label: string;
  readonly isSecret?: boolean;
  readonly valueIn: (environment: Environment) => string | undefined;
}

function useRows(): Row[] {
  const { form, sourceForm, secretInputs } = useResults();
  const inputs = leavesOf(sourceForm?.schema ?? {}).map(({ path, schema }): Row => ({
    label: path.join('.'),
    isSecret: secretInputs.includes(path.join('.')),
    valueIn(environment) {
      const value = withDefaults(schema, valueAt(environment.inputs, path));
      return typeof value === 'string' ? value : JSON.stringify(value);
    },
  }));
  return [
    { label: 'Region', valueIn: ({ region }) => region },
    { label: 'Account', valueIn: ({ account }) => account || undefined },
    { label: 'Stack name', valueIn: ({ stackName }) => stackName || undefined },
    ...inputs,
    ...(form?.fields ?? []).map((field): Row => ({
      label: field.label,
      isSecret: field.noEcho,
      valueIn: ({ values }) => own(values, field.id) ?? field.default,
    })),
  ];
}

function SideBySide(): ReactNode {
  const { environments, activeEnvironment } = useWorkspace((workspace) => workspace);
  const [onlyDiffering, setOnlyDiffering] = useState(false);
  const rows = useRows().map((row) => ({ ...row, differs: new Set(environments.map(row.valueIn)).size > 1 }));
  const cell = (text: string | undefined, isSecret = false): ReactNode =>
    text === undefined ? (
      <span className="muted">no value</span>
    ) : isSecret ? (
      '••••'
    ) : (
      text || <span className="muted">empty</span>
    );
  return (
    <div className="stack">
      <div className="row spread">
        <Checkbox checked={onlyDiffering} onChange={({ detail }) => setOnlyDiffering(detail.checked)}>
          Only values that differ
        </Checkbox>
        <Button iconName="add-plus" onClick={() => add(DEFAULT_ENVIRONMENT, 'new')}>
          New environment
        </Button>
      </div>
      <div className="dialog-list">
        <table className="table">
          <thead>
            <tr>
              <th scope="col">Field</th>
              {environments.map((environment, index) => (
                <th key={index} scope="col">
                  <NameInput name={environment.name} onRename={(name) => rename(environment.name, name)} />
                  <div className="row">
                    <Button
                      variant="inline-link"
                      disabled={environment.name === activeEnvironment}
                      onClick={() => updateWorkspace(() => ({ activeEnvironment: environment.name }))}
                    >
                      {environment.name === activeEnvironment ? 'In use' : 'Use'}
                    </Button>
                    <Button
                      variant="inline-icon"
                      iconName="copy"
                      ariaLabel={`Duplicate ${environment.name}`}
                      onClick={() => add(environment, environment.name)}
                    />
                    <Button
                      variant="inline-icon"
                      iconName="remove"
                      ariaLabel={`Delete ${environment.name}`}
                      disabled={environments.length === 1}
                      onClick={() => remove(environment.name)}
                    />
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows
              .filter(({ differs }) => differs || !onlyDiffering)
              .map(({ label, valueIn, isSecret, differs }, row) => (
                <tr key={row} data-differs={differs}>
                  <th scope="row">{label}</th>
                  {environments.map((environment, index) => (
                    <td key={index}>{cell(valueIn(environment), isSecret)}</td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Difference(): ReactNode {
  const names = openedWorkspace().environments.map(({ name }) => name);
  const [[from, to], setPair] = useState([names[0], names[1] ?? names[0]]);
  const { value } = useAnswer(
    () => Promise.all([from, to].map((name) => explaining.resolvedText(recipeOf(openedWorkspace(), name)))),
    [from, to],
  );
  const [before, after] = value ?? [];
  return (
    <div className="stack">
      <div className="row">
        <FormField label="From">
          <Choice options={names} value={from} onChange={(name) => setPair([name, to])} />
        </FormField>
        <FormField label="To">
          <Choice options={names} value={to} onChange={(name) => setPair([from, name])} />
        </FormField>
      </div>
      <div className="dialog-editor short">
        <Deferred>
          {before === undefined || after === undefined ? (
            <Waiting />
          ) : before === after ? (
            <p className="placeholder">Both resolve to the same template.</p>
          ) : (
            <DiffView before={before} after={after} />
          )}
        </Deferred>
      </div>
    </div>
  );
}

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
