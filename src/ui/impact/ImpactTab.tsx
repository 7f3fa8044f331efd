import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import { useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Flag, NestedStack, Reason, ResourceImpact } from '../../engine/impact/model.ts';
import { decisionOf, linkText, VERDICT_LABELS } from '../../engine/impact/words.ts';
import { editing } from '../../worker/workers.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { openDeployed, pinCurrent } from '../actions/baseline.ts';
import { withUndo, withValue, writePatch } from '../actions/edit.ts';
import { Choice } from '../common/Choice.tsx';
import { FilePicker } from '../common/FilePicker.tsx';
import { Menu } from '../common/Menu.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useAnalysis } from '../state/analysis.ts';
import { attempt } from '../state/notices.ts';
import { useWorkspace } from '../state/view.ts';
import './impact.css';

const FIRST_SHOWN = 50;
const MAX_REASONS = 8;

function BaselineMenu(): ReactNode {
  const baseline = useWorkspace((workspace) => workspace.baseline);
  const others = useWorkspace(
    useShallow(({ environments, activeEnvironment }) =>
      environments.map(({ name }) => name).filter((name) => name !== activeEnvironment),
    ),
  );
  const picker = useRef<HTMLInputElement>(null);
  const label =
    baseline.kind === 'pinned'
      ? baseline.label
      : baseline.kind === 'environment'
        ? `the values of ${baseline.name}`
        : 'the template without patches';
  const entries = [
    {
      text: 'The template without patches',
      run: () =>
        withUndo({ baseline: { kind: 'unpatched' } }, 'The forecast now compares with the template without patches.'),
    },
    { text: 'Pin the current state', run: pinCurrent },
    { text: 'Open what is deployed…', run: () => picker.current?.click() },
    ...others.map((name) => ({
      text: `The values of ${name}`,
      run: () => withUndo({ baseline: { kind: 'environment', name } }, `The forecast now compares with ${name}.`),
    })),
  ];
  return (
    <div className="row spread">
      <span className="muted">A forecast, not a change set. Compared with {label}.</span>
      <Menu entries={entries}>Baseline</Menu>
      <FilePicker ref={picker} label="Output of get-template and describe-stacks" onChoose={openDeployed} />
    </div>
  );
}

const FlagLine = ({ flag: { code, message } }: { readonly flag: Flag }): ReactNode => (
  <p className={`flag ${code}`}>
    <Icon name={code === 'data-kept' ? 'status-info' : code === 'security' ? 'security' : 'status-warning'} />{' '}
    {code === 'data-loss' && <strong>Data loss. </strong>}
    {message}
  </p>
);

const ReasonItem = ({ reason: { message, before, after, chain } }: { readonly reason: Reason }): ReactNode => (
  <li>
    {message}
    {(before ?? after) !== undefined && (
      <div className="values">
        <code>{before ?? 'not set'}</code> → <code>{after ?? 'not set'}</code>
      </div>
    )}
    {chain.length > 0 && (
      <div className="chain muted">
        Because{' '}
        {chain.slice(0, 10).map((link, index) => (
          <span key={index}>
            {index > 0 && ' ← '}
            <PlaceLink place={link.place} field={link.kind === 'field' ? link.name : undefined}>
              {linkText(link)}
            </PlaceLink>
          </span>
        ))}
      </div>
    )}
  </li>
);

function ResourceItem({
  impact: { id, type, verdict, reasons, flags, retain, place },
}: {
  readonly impact: ResourceImpact;
}): ReactNode {
  return (
    <li className="resource">
      <div className="row">
        <span className={`verdict ${verdict}`}>{VERDICT_LABELS[verdict]}</span>
        <strong>
          <PlaceLink place={place}>{id}</PlaceLink>
        </strong>
        <span className="muted">{type}</span>
      </div>
      {flags.map((flag) => (
        <FlagLine key={flag.message} flag={flag} />
      ))}
      {retain && (
        <Button
          onClick={() => attempt(() => writePatch((request) => editing.writeOperations(request, retain.patch), false))}
        >
          {retain.title}
        </Button>
      )}
      <ul>
        {reasons.slice(0, MAX_REASONS).map((reason) => (
          <ReasonItem key={reason.property} reason={reason} />
        ))}
        {reasons.length > MAX_REASONS && (
          <li className="muted">And {reasons.length - MAX_REASONS} more properties, which the Markdown lists.</li>
        )}
      </ul>
    </li>
  );
}

function NestedItem({ stack: { id, file, notChecked } }: { readonly stack: NestedStack }): ReactNode {
  const names = useWorkspace(useShallow(({ extras }) => extras.map(({ name }) => name)));
  return (
    <li className="resource">
      <div className="row">
        <strong>{id}</strong>
        <div className="grow">
          {names.length > 0 && (
            <Choice
              ariaLabel={`Template of ${id}`}
              placeholder="Choose its template"
              options={names}
              value={file}
              onChange={(name) => updateWorkspace(({ children }) => ({ children: withValue(children, id, name) }))}
            />
          )}
        </div>
        {file && !notChecked && (
          <Button onClick={() => openDialog(import('../shell/previews.tsx'), 'ChildDialog', { id })}>Preview</Button>
        )}
      </div>
      {notChecked && (
        <p className="flag">
          Not checked. {notChecked} {!file && 'Open its file to add it.'}
        </p>
      )}
    </li>
  );
}

export default function ImpactTab(): ReactNode {
  const { forecast, forecastFailure, isForecasting } = useAnalysis();
  const [showsAll, setShowsAll] = useState(false);
  const shown = forecast?.resources.slice(0, showsAll ? undefined : FIRST_SHOWN) ?? [];
  return (
    <div className="impact scrolling padded">
      <BaselineMenu />
      <div className="row" role="status">
        <h2>{forecastFailure ?? (forecast && decisionOf([forecast]))}</h2>
        {isForecasting && <StatusIndicator type="loading">Working</StatusIndicator>}
      </div>
      {forecast?.flags.map((flag) => (
        <FlagLine key={flag.message} flag={flag} />
      ))}
      {forecast?.notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      <ul>
        {shown.map((impact) => (
          <ResourceItem key={impact.id} impact={impact} />
        ))}
      </ul>
      {forecast && shown.length < forecast.resources.length && (
        <Button onClick={() => setShowsAll(true)}>Show {forecast.resources.length - shown.length} more</Button>
      )}
      {forecast && forecast.stacks.length > 0 && (
        <>
          <h3>Nested stacks</h3>
          <ul>
            {forecast.stacks.map((stack) => (
              <NestedItem key={stack.id} stack={stack} />
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
