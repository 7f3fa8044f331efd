import Button from '@cloudscape-design/components/button';
import { lazy, useDeferredValue, useState, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import { Deferred } from '../common/Deferred.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { useChecks } from '../state/checks.ts';
import { useProblems } from '../state/problems.ts';
import { useResults } from '../state/results.ts';
import { useWorkspace } from '../state/view.ts';
import { headlineOf } from './headline.ts';
import { NotCheckedRow, ProblemRow } from './ProblemRow.tsx';
import { Standing } from './Standing.tsx';
import './problems.css';

const AcceptedList = lazy(() => import('../accept/AcceptedList.tsx'));

const FIRST_SHOWN = 50;

interface ListProps<Item> {
  readonly title?: string;
  readonly items: readonly Item[];
  readonly row: (item: Item, index: number) => ReactNode;
}

export function List<Item>({ title, items, row }: ListProps<Item>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? items : items.slice(0, FIRST_SHOWN);
  if (items.length === 0) return null;
  return (
    <>
      {title && <h3>{title}</h3>}
      <ul className="plain">{shown.map(row)}</ul>
      {shown.length < items.length && (
        <Button variant="link" onClick={() => setShowsAll(true)}>
          Show {items.length - shown.length} more
        </Button>
      )}
    </>
  );
}

/** What the headline rests on. */
function Coverage(): ReactNode {
  const pending = useChecks((checks) => checks.pending);
  const versions = useChecks((checks) => checks.versions);
  const stacks = useWorkspace(({ project }) => project.stacks.length);
  const environments = useWorkspace(
    ({ project }) => new Set(project.stacks.flatMap((stack) => stack.environments.map(({ name }) => name))).size,
  );
  const isWhole = useProblems(({ notChecked }) =>
    notChecked.every(({ code }) => code !== 'validator' && code !== 'crashed' && code !== 'broken'),
  );
  const isTemplate = useResults(({ tally }) => tally !== undefined);
  const scope =
    stacks * environments > 1 ? `: ${plural(stacks, 'stack')} in ${plural(environments, 'environment')}` : '';
  const text =
    pending > 0
      ? `The checks are running${pending > 1 ? `, ${pending} to go` : ''}`
      : isWhole && isTemplate
        ? `Checked against AWS's schemas and validator${scope}`
        : '';
  return (
    <span
      className="muted clipped grow coverage"
      title={versions && `Schemas ${versions.schemas}, validator ${versions.validator}`}
    >
      {text}
    </span>
  );
}

export const useProblemCount = (): number =>
  useProblems(({ all, elsewhere, notChecked }) => all.length + elsewhere.length + notChecked.length);

interface Props {
  /** Absent where the list cannot be folded away. */
  readonly fold?: { readonly isOpen: boolean; readonly toggle: () => void };
}

export function ProblemsPane({ fold }: Props): ReactNode {
  const latest = useProblems();
  // Only the list may lag: a headline from an older list could call a finished check clean.
  const { all, elsewhere, notChecked } = useDeferredValue(latest);
  const isPending = useChecks(({ pending }) => pending > 0);
  const items = useWorkspace(({ project }) => project.accept);
  const hasList = all.length + elsewhere.length + notChecked.length + (items?.length ?? 0) > 0;
  const row = (problem: (typeof all)[number], index: number): ReactNode => <ProblemRow key={index} problem={problem} />;
  return (
    <section className="pane problems" aria-label="Problems">
      <div className="row bar">
        <h2 aria-live="polite" aria-busy={isPending}>
          <Standing
            {...headlineOf([...latest.all, ...latest.elsewhere], latest.notChecked.length, isPending, latest.accepted)}
          />
        </h2>
        <Coverage />
        {fold && hasList && (
          <LinkButton aria-expanded={fold.isOpen} onClick={fold.toggle}>
            {fold.isOpen ? 'Hide the list' : 'Show the list'}
          </LinkButton>
        )}
      </div>
      {hasList && (fold?.isOpen ?? true) && (
        <div className="scrolling" tabIndex={0} role="group" aria-label="The list">
          <List items={all.filter(({ origin }) => origin !== 'template')} row={row} />
          <List title="Not checked" items={notChecked} row={(gap, index) => <NotCheckedRow key={index} gap={gap} />} />
          <List title="Already in the template" items={all.filter(({ origin }) => origin === 'template')} row={row} />
          <List title="Elsewhere in the project" items={elsewhere} row={row} />
          {items?.length ? (
            <Deferred fallback={null}>
              <AcceptedList items={items} />
            </Deferred>
          ) : null}
        </div>
      )}
    </section>
  );
}
