// A nested template has no form of its own: its parent decides its values.
import type { ReactNode } from 'react';
import { values } from '../../worker/workers.ts';
import { select } from '../../workspace/store.ts';
import { Waiting } from '../common/Deferred.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { revealField } from '../state/view.ts';
import { FieldFrame, useTies } from './FieldFrame.tsx';
import { TextControl } from './TextControl.tsx';

const Shown = ({ text }: { readonly text: string }): ReactNode => (
  <TextControl {...useTies().native} readOnly value={text} onChange={() => {}} />
);

function toRoot(field?: string): void {
  select({ child: '' });
  if (field !== undefined) revealField(field);
}

const FieldLinks = ({ fields }: { readonly fields: readonly string[] }): ReactNode => (
  <span className="row">
    Made of
    {fields.map((field) => (
      <LinkButton key={field} onClick={() => toRoot(field)}>
        {field}
      </LinkButton>
    ))}
  </span>
);

export default function PassedValues({ path }: { readonly path: string }): ReactNode {
  const version = useResults((results) => results.version);
  const { value: rows, failure, isPending } = useAnswer(() => values.passed(currentRequest()), [path, version]);
  if (!rows && isPending) return <Waiting>Reading the template</Waiting>;
  const lead = !rows
    ? 'is not deployed with these values'
    : rows.length === 0
      ? 'has no parameters'
      : 'takes these values from its parent';
  return (
    <div className="scrolling form">
      <p className="aside">
        {failure ?? `The nested stack ${path} ${lead}.`}{' '}
        <LinkButton onClick={() => toRoot()}>Go to the form</LinkButton>
      </p>
      {rows?.map(({ text, fields, ...row }) => (
        <FieldFrame key={row.id} {...row} isNested note={fields.length > 0 && <FieldLinks fields={fields} />}>
          <Shown text={text} />
        </FieldFrame>
      ))}
    </div>
  );
}
