import { memo, type ReactNode } from 'react';
import { isError } from '../../engine/helpers.ts';
import AcceptedList from '../accept/AcceptedList.tsx';
import { headlineOf } from '../problems/headline.ts';
import { List } from '../problems/ProblemsPane.tsx';
import { NotCheckedRow, ProblemRow } from '../problems/ProblemRow.tsx';
import { useChecks } from '../state/checks.ts';
import type { Totals } from '../state/totals.ts';
import { useWorkspace } from '../state/view.ts';
import { Fold } from './Fold.tsx';

/** Below the rows, so that what comes in moves nothing that the user is pointing at. */
export const ProjectProblems = memo(function ProjectProblems({
  problems,
  notChecked: gaps,
  accepted,
}: Totals): ReactNode {
  const isPending = useChecks(({ pending }) => pending > 0);
  const items = useWorkspace(({ project }) => project.accept) ?? [];
  if (problems.length + gaps.length + items.length === 0) return null;
  return (
    <section className="problems project-problems" aria-label="Problems">
      <Fold
        name="problems"
        title="Problems"
        aside={<span className="muted">{headlineOf(problems, gaps.length, isPending, accepted).text}</span>}
        startsOpen={problems.some(isError)}
      >
        <div className="project-list" tabIndex={0} role="group" aria-label="The list">
          <List items={problems} row={(problem, index) => <ProblemRow key={index} problem={problem} />} />
          <List title="Not checked" items={gaps} row={(gap, index) => <NotCheckedRow key={index} gap={gap} />} />
          {items.length > 0 && <AcceptedList items={items} />}
        </div>
      </Fold>
    </section>
  );
});
