// Typed overrides: a resource's properties as a form. Each change is written as an operation.
import ExpandableSection from '@cloudscape-design/components/expandable-section';
import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import Link from '@cloudscape-design/components/link';
import Textarea from '@cloudscape-design/components/textarea';
import { useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../engine/helpers.ts';
import type { Problem, PropertyRow } from '../../engine/index.ts';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { Choice } from '../common/Choice.tsx';
import { Waiting } from '../common/Deferred.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { useDraft } from '../common/useDraft.ts';
import { useProblems } from '../state/problems.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { useWorkspace } from '../state/view.ts';
import { useDraftKey, useEdited } from './useEdited.ts';

interface Level {
  readonly id: string;
  readonly path: readonly string[];
}

/** Each field's change builds on the patch file as the one before it left it. */
let lastWrite: Promise<unknown> = Promise.resolve();

function Property({ id, path, row }: Level & { readonly row: PropertyRow }): ReactNode {
  const { name, control, options, value, facts, description, url } = row;
  const [text, setText, onWritten] = useEdited(useDraftKey('property', id, ...path, name), value);
  const writing = useRef<string>(undefined);
  const [failure, setFailure] = useState<string>();
  const prefix = useWorkspace(({ selection: { child } }) => child && `${child}/`);
  const here = ['Resources', id, 'Properties', ...path, name];
  const isHere = ({ origin, subject }: Problem): boolean =>
    origin === 'user' && subject?.stack === prefix && here.every((step, at) => step === subject.path[at]);
  const problem = useProblems(({ all }) => all.find(isHere)?.message);
  function write(next: string): void {
    if (next === value) return setFailure(undefined);
    // Enter and leaving the field both write, and the second may come before the first is done.
    if (writing.current === next) return;
    writing.current = next;
    const isText = control === 'text' || (control === 'choice' && !/^(?:true|false|\d+)$/.test(next));
    lastWrite = lastWrite
      .then(() => writePatch((request) => editing.writeProperty(request, id, [...path, name], next, isText), false))
      .then(
        () => (onWritten(), setFailure(undefined)),
        (thrown: unknown) => setFailure(messageOf(thrown)),
      )
      .finally(() => (writing.current = undefined));
  }
  const editable = {
    value: text,
    spellcheck: false,
    onChange: ({ detail }: { detail: { value: string } }) => setText(detail.value),
    onBlur: () => write(text),
  };
  const info = (
    <Link external variant="info" href={url}>
      Docs
    </Link>
  );
  return (
    <FormField
      stretch
      label={name}
      info={info}
      description={description}
      constraintText={control === 'yaml' ? `YAML. ${facts}` : facts}
      errorText={failure ?? problem}
    >
      {control === 'choice' && <Choice options={[['', '(not set)'], ...options]} value={value} onChange={write} />}
      {control === 'yaml' && <Textarea {...editable} rows={Math.min(8, text.split('\n').length)} />}
      {(control === 'text' || control === 'number') && (
        <Input {...editable} onKeyDown={({ detail }) => detail.key === 'Enter' && write(text)} />
      )}
    </FormField>
  );
}

function Group({ id, path, row }: Level & { readonly row: PropertyRow }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <ExpandableSection
      headerText={row.value ? `${row.name} (set)` : row.name}
      expanded={isOpen}
      onChange={({ detail }) => setOpen(detail.expanded)}
    >
      {isOpen && <Rows id={id} path={[...path, row.name]} />}
    </ExpandableSection>
  );
}

function Rows({ id, path }: Level): ReactNode {
  const version = useResults((results) => results.version);
  const { value: rows, failure } = useAnswer(() => editing.properties(currentRequest(), id, path), [id, path, version]);
  // The rows keep their first order, so that a field does not move away when it is set.
  const [order, setOrder] = useState<readonly string[]>();
  if (rows && !order) setOrder(rows.map(({ name }) => name));
  if (!rows) return failure ?? <Waiting />;
  if (rows.length === 0)
    return <span className="muted">AWS publishes no schema for this type. Write its patch by hand.</span>;
  return (
    <div className="stack">
      {rows
        .toSorted((a, b) => (order?.indexOf(a.name) ?? 0) - (order?.indexOf(b.name) ?? 0))
        .map((row) =>
          row.control === 'group' ? (
            <Group key={row.name} id={id} path={path} row={row} />
          ) : (
            <Property key={row.name} id={id} path={path} row={row} />
          ),
        )}
    </div>
  );
}

export default function PropertiesDialog(): ReactNode {
  const { value: resources = [], failure } = useAnswer(() => editing.listResources(currentRequest()), []);
  const [chosen, setId] = useDraft(useDraftKey('properties of'));
  const id = resources.find((one) => one.id === chosen)?.id;
  return (
    <Dialog title="Edit properties" failure={failure}>
      <FormField
        stretch
        label="Resource"
        description="Each change is written to your last patch file when you leave its field. An empty field removes the property."
      >
        <Choice
          placeholder="Choose a resource"
          options={resources.map((one) => [one.id, `${one.id} (${one.type})`] as const)}
          value={id}
          onChange={setId}
        />
      </FormField>
      {id && (
        <div className="dialog-list">
          <Rows key={id} id={id} path={[]} />
        </div>
      )}
    </Dialog>
  );
}
