import Input from '@cloudscape-design/components/input';
import { memo, type ReactNode } from 'react';
import { own } from '../../engine/document/plain.ts';
import type { Forecast } from '../../engine/impact/model.ts';
import type { Field } from '../../engine/parameters/model.ts';
import { setValue } from '../actions/edit.ts';
import { useAnalysis } from '../state/analysis.ts';
import { useResults } from '../state/results.ts';
import { useEnvironment } from '../state/view.ts';
import { CONTROLS } from './controls.tsx';
import { FieldFrame, type FieldState } from './FieldFrame.tsx';

const named = (ids: readonly string[]): string =>
  ids.slice(0, 3).join(', ') + (ids.length > 3 ? ` and ${ids.length - 3} more` : '');

const warnings = new WeakMap<Forecast, Map<string, string>>();

/** What each changed field does to the stack, where that is worse than an update in place. */
function warningsOf(forecast: Forecast): Map<string, string> {
  const known = warnings.get(forecast);
  if (known) return known;
  const hits = new Map<string, Map<string, Set<string>>>();
  const note = (field: string, what: string, id: string): void => {
    const kinds = hits.get(field) ?? new Map<string, Set<string>>();
    hits.set(field, kinds.set(what, (kinds.get(what) ?? new Set<string>()).add(id)));
  };
  const VERBS: Partial<Record<string, string>> = { replace: 'replaces', remove: 'removes', conditional: 'may replace' };
  for (const { id, reasons, dataLoss } of forecast.resources) {
    for (const { verdict, chain, certainty } of reasons) {
      const verb = certainty === 'unlikely' ? undefined : VERBS[verdict];
      for (const { name } of chain.filter(({ kind }) => kind === 'field'))
        if (verb) note(name, verb, dataLoss ? `${id} (its data is lost)` : id);
    }
  }
  const texts = new Map(
    Array.from(hits, ([field, kinds]) => [
      field,
      `This change ${Array.from(kinds, ([verb, ids]) => `${verb} ${named([...ids])}`).join(', and ')}.`,
    ]),
  );
  warnings.set(forecast, texts);
  return texts;
}

function stateOf(entered: string | undefined, initial: string | undefined): FieldState {
  if (entered === undefined) return initial === undefined ? 'missing' : 'default';
  return entered === initial ? 'default' : entered === '' ? 'empty' : 'changed';
}

/** It follows its own value, so a keystroke in one field draws no other. */
export const ParameterField = memo(
  function ParameterField({ field }: { readonly field: Field }): ReactNode {
    const { id, label, description, hint } = field;
    const entered = useEnvironment(({ values }) => own(values, id));
    const supplied = useResults((results) => own(results.supplied, id));
    const idleReason = useResults(({ idle }) => own(idle, id));
    const warning = useAnalysis(({ forecast }) => forecast && warningsOf(forecast).get(id));
    const replaces = useAnalysis(({ forecast }) =>
      named(forecast?.replacedByField.find(([name]) => name === id)?.[1] ?? []),
    );
    const Control = CONTROLS[field.control];
    const state = supplied === undefined ? stateOf(entered, field.default) : 'mapped';
    const canBeEmpty = state === 'missing' && field.type === 'String' && field.options.length === 0 && !hint;
    const reset = entered !== undefined && { label: 'Reset', run: () => setValue(id, undefined) };
    const hints = [
      hint,
      field.noEcho && 'Never saved or shared',
      replaces && !warning && `Changing it later replaces ${replaces}`,
    ];
    return (
      <FieldFrame
        id={id}
        label={label}
        description={description}
        hint={hints.filter(Boolean).join(' · ')}
        state={state}
        warning={warning}
        idleReason={idleReason}
        action={canBeEmpty ? { label: 'Leave empty', run: () => setValue(id, '') } : reset}
      >
        {supplied === undefined ? (
          <Control field={field} value={entered ?? field.default} onChange={(value) => setValue(id, value)} />
        ) : (
          <Input readOnly type={field.noEcho ? 'password' : 'text'} value={supplied} />
        )}
      </FieldFrame>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
