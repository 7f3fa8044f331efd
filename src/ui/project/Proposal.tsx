import type { ReactNode } from 'react';
import { download } from '../actions/hand-out.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { useView } from '../state/view.ts';

/** Says that the stacks were worked out from the files, and offers the project file that says the same. */
export function Proposal(): ReactNode {
  const text = useView(({ proposal }) => proposal?.proposedFile);
  if (text === undefined) return null;
  return (
    <p className="muted project-note">
      <strong>This project is a proposal,</strong> worked out from the files. The browser may leave out symbolic links.{' '}
      <LinkButton onClick={() => download('cfn-tailor.yaml', text)}>Download cfn-tailor.yaml</LinkButton>
    </p>
  );
}
