import type { ReactNode } from 'react';
import { keyOf } from '../../engine/helpers.ts';
import { select } from '../../workspace/store.ts';
import { Menu } from '../common/Menu.tsx';
import { useChecks } from '../state/checks.ts';
import { useWorkspace } from '../state/view.ts';
import { inTreeOrder, nameOf } from './rows.ts';

/** Names the stack or nested stack in view, and leads to the others of its family. */
export default function StackMenu(): ReactNode {
  const selection = useWorkspace((workspace) => workspace.selection);
  const { stack, child } = selection;
  const children = useChecks(({ reports }) => reports.get(keyOf(selection))?.children) ?? [];
  const titleOf = (path: string): string => [stack, ...(path ? path.split('/') : [])].join(' / ');
  const title = titleOf(child);
  if (children.length === 0)
    return (
      <strong className="clipped stack-name" title={title}>
        {title}
      </strong>
    );
  const itemOf = (path: string, text: string, disabled = false) => ({
    text,
    disabled,
    checked: path === child,
    run: () => select({ child: path }),
  });
  const inView = children.find(({ id }) => id === child);
  const nested = inTreeOrder(children).map(({ id, isRendered }) =>
    itemOf(id, id.replaceAll('/', ' / ') + (isRendered ? '' : ' (not checked)'), !isRendered),
  );
  return (
    <div className="stack-name" title={title}>
      <Menu
        fullWidth
        ariaLabel={`Stack: ${title}`}
        entries={[itemOf('', stack), { text: 'Nested stacks', items: nested }]}
      >
        <span className="clipped">{inView ? nameOf(inView) : title}</span>
      </Menu>
    </div>
  );
}
