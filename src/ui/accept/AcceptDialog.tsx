import Checkbox from '@cloudscape-design/components/checkbox';
import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';
import { isDay, isExpired } from '../../engine/helpers.ts';
import type { ToAccept } from '../../engine/index.ts';
import { accepting } from '../../worker/workers.ts';
import { Waiting } from '../common/Deferred.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { addItems, itemText } from './items.ts';

function faultOf(until: string): string | undefined {
  if (until === '') return undefined;
  if (!isDay(until)) return 'Write it as year-month-day.';
  return isExpired({ reason: '', until }) ? 'That day is past.' : undefined;
}

export default function AcceptDialog({ what }: { readonly what: ToAccept }): ReactNode {
  const { value: offered, failure } = useAnswer(() => accepting.itemsFor(currentRequest(), what), []);
  const [reason, setReason] = useState('');
  const [day, setDay] = useState('');
  const [leftOut, setLeftOut] = useState<readonly number[]>([]);
  const [until, isGate] = [day.trim(), 'forecasts' in what];
  const items = (offered ?? []).filter((_, at) => !leftOut.includes(at));
  const accept = {
    label: 'Accept',
    disabled: items.length === 0 || reason.trim() === '' || faultOf(until) !== undefined,
    run: () => addItems(items.map((item) => ({ ...item, reason: reason.trim(), ...(until && { until }) }))),
  };
  if (offered?.length === 0)
    return (
      <Dialog title="Accept" size="medium">
        <p>
          There is nothing to accept: the gate &quot;risk&quot; stops none of these changes, or only what AWS refuses.
        </p>
      </Dialog>
    );
  return (
    <Dialog title="Accept" size="medium" actions={[accept]} failure={failure}>
      <p>
        {isGate
          ? 'This lets the changes through the gates of the pull request that brings them, and of no later one.'
          : 'What you accept is counted and listed, and no longer fails a check.'}{' '}
        It is saved in the project&apos;s cfn-tailor.yaml.
      </p>
      {!offered && !failure && <Waiting />}
      <div>
        {offered?.map((item, at) => (
          <Checkbox
            key={at}
            checked={!leftOut.includes(at)}
            onChange={({ detail }) =>
              setLeftOut(detail.checked ? leftOut.filter((one) => one !== at) : [...leftOut, at])
            }
          >
            {itemText(item)}
          </Checkbox>
        ))}
      </div>
      <FormField label="Reason">
        <Input autoFocus value={reason} onChange={({ detail }) => setReason(detail.value)} />
      </FormField>
      <FormField
        label="Last day"
        description="Optional."
        errorText={until.length >= 10 && faultOf(until)}
        constraintText="YYYY-MM-DD"
      >
        <Input value={day} onChange={({ detail }) => setDay(detail.value)} />
      </FormField>
    </Dialog>
  );
}
