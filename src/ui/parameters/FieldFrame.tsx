import { createContext, use, useId, useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { LinkButton } from '../common/LinkButton.tsx';
import { useProblems } from '../state/problems.ts';
import { useView } from '../state/view.ts';
import { focusControl, useReveal } from './useReveal.ts';

const STATE_LABELS = {
  default: 'Default',
  changed: 'Changed',
  empty: 'Empty',
  missing: 'Needs a value',
  optional: 'Optional',
  mapped: 'From the mapping file',
  previous: 'As deployed',
  deferred: 'Given at deploy time',
  withheld: 'Enter again',
  locked: 'Locked',
  passed: 'From the parent',
} as const;

export type FieldState = keyof typeof STATE_LABELS;

/** What ties a control to its label and its messages. */
interface Ties {
  readonly id: string;
  readonly labelId: string;
  readonly describedBy: string;
  readonly isInvalid: boolean;
}

const ControlTies = createContext<Ties>({ id: '', labelId: '', describedBy: '', isInvalid: false });

/** As the attributes of an element, and as the properties of a Cloudscape control. */
export function useTies() {
  const { id, labelId, describedBy, isInvalid } = use(ControlTies);
  return {
    native: { id, 'aria-describedby': describedBy, 'aria-invalid': isInvalid },
    cloudscape: { controlId: id, ariaLabelledby: labelId, ariaDescribedby: describedBy, invalid: isInvalid },
  };
}

interface Props {
  /** A logical id, or the dotted path of an input. */
  readonly id: string;
  readonly label: string;
  readonly description: string | undefined;
  /** Follow the description. */
  readonly hints?: readonly (string | false | undefined)[];
  readonly state: FieldState;
  readonly isNew?: boolean;
  /** Below the control: in full once the field is changed or opened, and else on one line. */
  readonly warnings?: readonly (string | undefined)[];
  readonly note?: ReactNode;
  readonly idleReason?: string | undefined;
  readonly action?: { readonly label: string; readonly run: () => void } | false;
  /** A nested template's parameter, whose name may also be that of a field with problems of its own. */
  readonly isNested?: boolean;
  readonly children: ReactNode;
}

/** One row of the form: the label beside the control, then one line about it that opens on request, then what is wrong. */
export function FieldFrame(props: Props): ReactNode {
  const { id, label, description, hints = [], state, warnings = [], note, idleReason, action } = props;
  const frame = useReveal(props.isNested ? '' : id);
  const [isOpen, setOpen] = useState(false);
  const { severity, message } = useProblems(
    useShallow(({ byField }) => {
      const problem = props.isNested ? undefined : byField.get(id);
      return problem?.code === 'missing-value'
        ? {}
        : { severity: problem?.severity, message: problem?.brief ?? problem?.message };
    }),
  );
  const own = useId();
  const isInvalid = severity === 'error';
  const ties = useMemo(
    () => ({ id: own, labelId: `${own}label`, describedBy: `${own}state ${own}messages ${own}about`, isInvalid }),
    [own, isInvalid],
  );
  const about = [description, idleReason, ...hints, isOpen && label !== id && `Its name is ${id}.`].filter(Boolean);
  return (
    <div
      ref={frame}
      className="field"
      data-field={id}
      data-state={state}
      data-idle={Boolean(idleReason)}
      onFocus={() => useView.setState({ focus: { field: id } })}
    >
      <label id={ties.labelId} htmlFor={own}>
        {label}
      </label>
      <div className="control">
        <ControlTies value={ties}>{props.children}</ControlTies>
      </div>
      <div className="about" data-open={isOpen}>
        <span className="words" id={`${own}about`}>
          {about.map((text, index) => (
            <span key={index}>
              {index > 0 && !isOpen && '· '}
              {text}{' '}
            </span>
          ))}
        </span>
        {([...about, ...warnings].some(Boolean) || label !== id) && (
          <LinkButton aria-expanded={isOpen} aria-describedby={ties.labelId} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Less' : 'More'}
          </LinkButton>
        )}
        <span className="marks" id={`${own}state`}>
          {idleReason && <span className="state">No effect now</span>}
          {props.isNew && <span className="state new">New</span>}
          <span className={state === 'default' ? 'visually-hidden' : `state ${state}`}>{STATE_LABELS[state]}</span>
        </span>
        {action && (
          <LinkButton
            aria-describedby={ties.labelId}
            onClick={() => {
              action.run();
              focusControl(frame.current);
            }}
          >
            {action.label}
          </LinkButton>
        )}
      </div>
      <div className="messages" id={`${own}messages`} aria-live="polite">
        {message && <p className={severity}>{message}</p>}
        {warnings.map(
          (warning) =>
            warning && (
              <p key={warning} className={isOpen || state !== 'default' ? 'warning' : 'warning clipped'}>
                {warning}
              </p>
            ),
        )}
        {note && <p>{note}</p>}
      </div>
    </div>
  );
}
