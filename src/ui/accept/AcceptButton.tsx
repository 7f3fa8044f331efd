import type { ReactNode } from 'react';
import type { ToAccept } from '../../engine/index.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useWorkspace } from '../state/view.ts';

/** What comes from a catalog is held to that, whatever its user accepts, so it has no such button. */
export const AcceptButton = ({ what }: { readonly what: ToAccept }): ReactNode =>
  useWorkspace(({ origin }) => !origin) && (
    <LinkButton onClick={() => openDialog(import('./AcceptDialog.tsx'), { what })}>
      {'forecasts' in what ? 'Accept changes…' : 'Accept…'}
    </LinkButton>
  );
