import FormField from '@cloudscape-design/components/form-field';
import { useEffect, useRef, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useProblems } from '../state/problems.ts';
import { useView } from '../state/view.ts';

export type FieldState = 'default' | 'changed' | 'empty' | 'missing' | 'optional' | 'mapped';

const STATE_LABELS: Readonly<Record<FieldState, string>> = {
  default: 'Default',
  changed: 'Changed',
  empty: 'Empty',
  missing: 'Needs a value',
  optional: 'Optional',
  mapped: 'From the mapping file',
};

interface Props {
  /** A logical id, or the dotted path of an input. */
  readonly id: string;
  readonly label: string;
  readonly description: string | undefined;
  readonly hint?: ReactNode;
  readonly state: FieldState;
  /** Shown where the value has no problem of its own. */
  readonly warning?: string | undefined;
  readonly idleReason?: string | undefined;
  readonly action?: { readonly label: string; readonly run: () => void } | false;
  readonly children: ReactNode;
}

const CONTROL = '.control :is(input, textarea, button)';

/** What surrounds every control: its label, its state, and what is wrong with it. */
export function FieldFrame({
  id,
  label,
  description,
  hint,
  state,
  warning,
  idleReason,
  action,
  children,
}: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { severity, message } = useProblems(
    useShallow(({ byField }) => {
      const problem = byField.get(id);
      return problem?.code === 'missing-value'
        ? {}
        : { severity: problem?.severity, message: problem?.message.replace(`${id}: `, '') };
    }),
  );
  const request = useView(({ revealField }) => (revealField?.id === id ? revealField : undefined));
  useEffect(() => {
    if (!request) return;
    frame.current?.scrollIntoView({ block: 'center' });
    frame.current?.querySelector<HTMLElement>(CONTROL)?.focus();
  }, [request]);

  const info = (
    <>
      <span className={`state ${state}`}>{STATE_LABELS[state]}</span>
      {action && (
        <button
          type="button"
          className="link"
          onClick={() => {
            action.run();
            frame.current?.querySelector<HTMLElement>(CONTROL)?.focus();
          }}
        >
          {action.label}
        </button>
      )}
    </>
  );
  const remark = idleReason ? `No effect now. ${idleReason}` : severity === 'info' && message;
  return (
    <div
      ref={frame}
      className="field"
      data-field={id}
      data-state={state}
      data-idle={Boolean(idleReason)}
      onFocus={() => useView.setState({ focus: { field: id } })}
    >
      <FormField
        stretch
        label={label}
        info={info}
        description={description}
        constraintText={
          (hint || remark) && (
            <>
              {hint} {remark && <em className="remark">{remark}</em>}
            </>
          )
        }
        errorText={severity === 'error' && message}
        warningText={severity === 'warning' ? message : severity !== 'error' && warning}
        i18nStrings={{ errorIconAriaLabel: 'Error', warningIconAriaLabel: 'Warning' }}
      >
        <div className="control">{children}</div>
      </FormField>
    </div>
  );
}
