import { useId, type ReactNode } from 'react';
import {
  DEFAULT_REGION,
  didYouMean,
  isWellFormed,
  picked,
  REGIONS,
  SETTING_NAMES,
  STACK_SETTINGS,
} from '../../engine/helpers.ts';
import type { StackSetting } from '../../engine/index.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { useFacts } from '../facts/state.ts';
import { useEnvironment } from '../state/view.ts';
import { TextControl } from './TextControl.tsx';
import { useReveal } from './useReveal.ts';

/** The text is kept as it is typed, so that no export can hold anything other than what is shown. */
export const setSetting = (name: StackSetting, text: string, environment?: string): void =>
  updateEnvironment(
    ({ origins }) => ({
      [name]: text.replaceAll('\n', '').trim(),
      origins: origins && picked(origins, (id) => id !== STACK_SETTINGS[name].id),
    }),
    environment,
  );

export const placeholderOf = (name: StackSetting): string => (name === 'region' ? DEFAULT_REGION : 'Unknown');

/** In characters: room for the usual value, and for the arrow of the list of regions. */
const WIDTHS: Readonly<Record<StackSetting, number>> = { region: 17, account: 15, stackName: 12 };

function Setting({ name }: { readonly name: StackSetting }): ReactNode {
  const value = useEnvironment((environment) => environment[name]);
  const byFacts = useFacts(({ known }) => (name === 'stackName' ? undefined : known?.[name]));
  const { id: field, label, rule } = STACK_SETTINGS[name];
  const [id, frame] = [useId(), useReveal(field)];
  const isInvalid = !isWellFormed(name, value);
  // AWS may have opened it since, so this is no error.
  const isUnknown = name === 'region' && value !== '' && !REGIONS.includes(value);
  const message =
    (isInvalid ? rule : isUnknown ? 'No such region is known.' : '') + (isUnknown ? didYouMean(value, REGIONS) : '');
  return (
    <div ref={frame} className="messages" style={{ flexBasis: `${Math.max(WIDTHS[name], value.length + 3)}ch` }}>
      <label htmlFor={id}>{label}</label>
      <div className="control">
        <TextControl
          id={id}
          value={value}
          placeholder={byFacts ?? placeholderOf(name)}
          list={name === 'region' ? 'regions' : undefined}
          aria-invalid={isInvalid}
          aria-describedby={message ? `${id}rule` : undefined}
          onChange={(text) => setSetting(name, text)}
        />
      </div>
      {message && (
        <p className={isInvalid ? 'error' : 'warning'} id={`${id}rule`}>
          {message}
        </p>
      )}
    </div>
  );
}

export const StackSettings = (): ReactNode => (
  <section className="stack-settings" aria-label="Stack">
    {SETTING_NAMES.map((name) => (
      <Setting key={name} name={name} />
    ))}
    <datalist id="regions">
      {REGIONS.map((region) => (
        <option key={region} value={region} />
      ))}
    </datalist>
  </section>
);
