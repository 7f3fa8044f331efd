import type { ReactNode } from 'react';
import { exporting } from '../../worker/workers.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { HandoutDialog } from './HandoutDialog.tsx';

export default function SchemaDialog(): ReactNode {
  const answer = useAnswer(() => exporting.protonSchema(currentRequest()), []);
  return (
    <HandoutDialog title="Proton schema" answer={answer} file="schema.yaml">
      <span>
        The Parameters as a bundle's input schema. The spec that goes with it is under Export, Parameter file.
      </span>
    </HandoutDialog>
  );
}
