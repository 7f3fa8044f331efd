import type { ReactNode } from 'react';
import { exporting } from '../../worker/workers.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { HandoutDialog } from './HandoutDialog.tsx';

export default function CopilotDialog(): ReactNode {
  const answer = useAnswer(() => exporting.copilotPatches(currentRequest()), []);
  return (
    <HandoutDialog title="Patches for Copilot" answer={answer} file="cfn.patches.yml">
      <span>The same changes as add, remove and replace, with paths that enter no function call.</span>
    </HandoutDialog>
  );
}
