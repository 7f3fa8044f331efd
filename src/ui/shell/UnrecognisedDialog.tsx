import type { ReactNode } from 'react';
import type { SourceFile } from '../../engine/index.ts';
import { files } from '../../worker/workers.ts';
import { Dialog } from '../common/Dialog.tsx';
import { useAnswer } from '../common/useAnswer.ts';

interface Props {
  readonly file: SourceFile;
  readonly onOpen: () => Promise<void>;
}

/** A parameter file with a syntax error looks like any other text, and a template is stored and shared. */
export default function UnrecognisedDialog({ file, onOpen }: Props): ReactNode {
  const line = useAnswer(() => files.firstBrokenLine(file), [file.name]).value;
  return (
    <Dialog title="Open this as a template?" size="medium" actions={[{ label: 'Open as a template', run: onOpen }]}>
      <span>
        {file.name} is not recognised as a CloudFormation template, a patch file or parameter values.
        {line !== undefined && ` It has a syntax error on line ${line}.`}
      </span>
      <span>
        Any YAML or JSON can be patched. But the whole text of a template is saved in this browser and goes into links
        and zips, so if this is a parameter file with a password in it, mend it and open it again.
      </span>
    </Dialog>
  );
}
