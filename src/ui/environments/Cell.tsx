import { memo, useId, useState, type ReactNode } from 'react';
import { TextControl } from '../parameters/TextControl.tsx';
import type { Row } from './rows.ts';

interface Props {
  readonly row: Row;
  readonly environment: string;
  readonly text: string | undefined;
  readonly placeholder: string;
  readonly isMissing: boolean;
  readonly error: string | undefined;
}

/** One value in one environment. It takes only texts, so a keystroke draws no other cell. */
export const Cell = memo(function Cell({ row, environment, text, placeholder, isMissing, error }: Props): ReactNode {
  const { label, options, fixedBy } = row;
  const errorId = useId();
  // `1.` is on its way to being a number, and must not be shown as `1`.
  const [draft, setDraft] = useState<string>();
  const ties = {
    'aria-label': `${label} in ${environment}`,
    'aria-invalid': isMissing || error !== undefined,
    'aria-describedby': error && errorId,
  };
  const choices = text === undefined || options.includes(text) ? options : [text, ...options];
  return (
    <td className="messages">
      {options.length > 0 && !fixedBy ? (
        <select
          {...ties}
          className="box"
          value={text === undefined ? -1 : choices.indexOf(text)}
          onChange={({ target }) => row.set(environment, choices[Number(target.value)] ?? '')}
        >
          {text === undefined && <option value={-1}>{placeholder}</option>}
          {choices.map((choice, index) => (
            <option key={choice} value={index}>
              {choice || '(empty)'}
            </option>
          ))}
        </select>
      ) : (
        <TextControl
          {...ties}
          value={draft ?? text ?? ''}
          placeholder={isMissing ? 'Needs a value' : placeholder}
          isMasked={row.isSecret}
          readOnly={fixedBy !== undefined}
          onBlur={() => setDraft(undefined)}
          onChange={(next) => {
            setDraft(next);
            row.set(environment, next);
          }}
        />
      )}
      {error && (
        <p className="error" id={errorId}>
          {error}
        </p>
      )}
    </td>
  );
});
