import { lazy, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import type { CatalogEntry, ProjectStack } from '../../engine/index.ts';
import { fetchEntry } from '../../workspace/catalog.ts';
import { newWorkspace } from '../../workspace/model.ts';
import { openEntry } from '../actions/open-entry.ts';
import { Waiting } from '../common/Deferred.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { requestOf } from '../state/results.ts';

const Overview = lazy(() => import('../review/Overview.tsx'));

const railsOf = ({ environments, patches, policies, locked }: ProjectStack): string =>
  [
    `Shown for ${environments[0]?.name}${environments.length > 1 ? `, of ${plural(environments.length, 'environment')}` : ''}.`,
    patches.length + policies.length > 0 && `Always on: ${[...patches, ...policies].join(', ')}.`,
    locked.length > 0 && `Locked: ${locked.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');

/** What an entry creates, as it is published. Nothing is stored until it is opened. */
export default function EntryDialog({ entry }: { readonly entry: CatalogEntry }): ReactNode {
  const { value: workspace, failure } = useAnswer(async () => newWorkspace(await fetchEntry(entry)), [entry.id]);
  const stacks = workspace?.project.stacks ?? [];
  return (
    <Dialog title={entry.title} failure={failure} actions={[{ label: 'Open', run: () => openEntry(entry.id) }]}>
      {entry.description && <span>{entry.description}</span>}
      {!workspace && !failure && <Waiting />}
      {workspace &&
        stacks.map((stack) => (
          <section key={stack.id} className="entry-stack" aria-label={`Overview of ${stack.id}`}>
            {stacks.length > 1 && <h3>{stack.id}</h3>}
            <p className="muted">{railsOf(stack)}</p>
            <Overview
              request={requestOf(workspace, { stack: stack.id, environment: stack.environments[0]?.name ?? '' })}
            />
          </section>
        ))}
    </Dialog>
  );
}
