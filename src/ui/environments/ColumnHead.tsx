import Button from '@cloudscape-design/components/button';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import type { ReactNode } from 'react';
import { isError, keyOf, plural } from '../../engine/helpers.ts';
import type { ProjectEnvironment, Shortfall } from '../../engine/index.ts';
import { select } from '../../workspace/store.ts';
import { NameInput } from '../common/NameInput.tsx';
import { useChecks } from '../state/checks.ts';
import { useStack, useWorkspace } from '../state/view.ts';
import { copyEnvironment, deleteEnvironment, renameEnvironment } from './actions.ts';

interface Props {
  readonly environment: ProjectEnvironment;
  /** Absent until they are known. */
  readonly shortfalls: readonly Shortfall[] | undefined;
  /** The fields that have a cell, where their errors are shown. */
  readonly shown: ReadonlySet<string>;
}

function Outcome({ environment: { name }, shortfalls, shown }: Props): ReactNode {
  const [project, stack] = [useWorkspace((workspace) => workspace.project), useStack(({ id }) => id)];
  const report = useChecks(({ reports }) => reports.get(keyOf({ stack, environment: name })));
  if (!shortfalls) return <StatusIndicator type="pending">Not checked yet</StatusIndicator>;
  const ofResources = (report?.problems ?? [])
    .filter((problem) => problem.isFromChecks && isError(problem))
    .map(({ message }) => ({ isMissing: false, message, fields: [] }));
  if (shortfalls.length + ofResources.length === 0) {
    if (report?.of !== project || !report.isThorough)
      return <StatusIndicator type="pending">Values fit; checking resources</StatusIndicator>;
    const gaps = report.notChecked.length;
    return (
      <StatusIndicator type={gaps > 0 ? 'warning' : 'success'}>
        Passes{gaps > 0 && `; ${gaps} not checked`}
      </StatusIndicator>
    );
  }
  const needed = new Set(shortfalls.flatMap(({ isMissing, fields }) => (isMissing ? fields : []))).size;
  const errors = [...shortfalls.filter(({ isMissing }) => !isMissing), ...ofResources];
  const counts = [errors.length > 0 && plural(errors.length, 'error'), needed > 0 && `${needed} needed`];
  const elsewhere = errors.find(({ fields }) => !fields.some((id) => shown.has(id)));
  return (
    <div className="messages">
      <StatusIndicator type="error">Fails: {counts.filter(Boolean).join(', ')}</StatusIndicator>
      {elsewhere && (
        <p className="clamped" title={elsewhere.message}>
          {elsewhere.message}
        </p>
      )}
    </div>
  );
}

export function ColumnHead(props: Props): ReactNode {
  const { name, follows } = props.environment;
  const isInUse = useStack(({ activeEnvironment }) => activeEnvironment === name);
  const isOnly = useStack(({ environments }) => environments.length === 1);
  return (
    <th scope="col">
      <div className="head">
        <NameInput name={name} onRename={(wanted) => renameEnvironment(name, wanted)} />
        <Button variant="inline-link" disabled={isInUse} onClick={() => select({ environment: name })}>
          {isInUse ? 'In use' : 'Use'}
        </Button>
        <Button
          variant="inline-icon"
          iconName="copy"
          ariaLabel={`Duplicate ${name}`}
          onClick={() => copyEnvironment(name)}
        />
        <Button
          variant="inline-icon"
          iconName="remove"
          ariaLabel={`Delete ${name}`}
          disabled={isOnly}
          onClick={() => deleteEnvironment(name)}
        />
      </div>
      {follows !== undefined && <div className="muted">Follows the team's {follows}</div>}
      <Outcome {...props} />
    </th>
  );
}
