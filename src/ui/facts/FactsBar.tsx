import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../engine/helpers.ts';
import { facts } from '../../worker/workers.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { useEnvironment, useWorkspace } from '../state/view.ts';
import { useFacts } from './state.ts';
import './facts.css';

const HOUR = 3_600_000;

function ageOf(taken: string | undefined): string {
  const hours = Math.max(0, Math.floor((Date.now() - Date.parse(taken ?? '')) / HOUR));
  if (Number.isNaN(hours)) return 'of unknown age';
  const words = new Intl.RelativeTimeFormat('en');
  return `taken ${hours === 0 ? 'within the hour' : hours < 48 ? words.format(-hours, 'hour') : words.format(-Math.floor(hours / 24), 'day')}`;
}

/** Says whose facts are in use, and fetches the fields' lists. A value that is typed does not fetch them again. */
export default function FactsBar(): ReactNode {
  const all = useWorkspace(({ project }) => project.facts);
  const files = useWorkspace(({ project }) => project.files);
  const where = useEnvironment(({ name, region, account, facts: sources }) =>
    JSON.stringify([name, region, account, sources]),
  );
  const asked = useResults(({ opening, isRead, unknowns }) =>
    JSON.stringify([opening, isRead, unknowns.map(({ key }) => key)]),
  );
  const known = useFacts((state) => state.known);
  const [whyNone, setWhyNone] = useState('Reading the facts…');
  useEffect(() => {
    let isWanted = true;
    void facts
      .inView(currentRequest())
      .catch(messageOf)
      .then((answer) => {
        if (!isWanted) return;
        useFacts.setState({ known: typeof answer === 'string' ? undefined : answer });
        if (typeof answer === 'string') setWhyNone(answer);
      });
    return () => void (isWanted = false);
  }, [all, files, where, asked]);
  useEffect(() => () => useFacts.setState({ known: undefined }), []);
  return (
    <section className="facts-bar muted" aria-label="Facts">
      {known ? `Facts of ${known.place}, ${ageOf(known.taken)}.` : whyNone}{' '}
      <LinkButton onClick={() => openDialog(import('./FactsDialog.tsx'))}>Manage facts</LinkButton>
    </section>
  );
}
