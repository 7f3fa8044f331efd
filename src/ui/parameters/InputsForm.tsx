// The nested form for a source's own inputs: a Cloudscape theme for rjsf.
import Button from '@cloudscape-design/components/button';
import ExpandableSection from '@cloudscape-design/components/expandable-section';
import Input from '@cloudscape-design/components/input';
import Form from '@rjsf/core';
import type {
  ArrayFieldItemTemplateProps,
  ArrayFieldTemplateProps,
  FieldProps,
  FieldTemplateProps,
  ObjectFieldTemplateProps,
  RJSFSchema,
} from '@rjsf/utils';
import { ADDITIONAL_PROPERTY_FLAG } from '@rjsf/utils';
import validator from '@rjsf/validator-ajv8';
import { use, useState, type ReactNode } from 'react';
import type { Json } from '../../engine/document/plain.ts';
import { innerSchema, objectIn, typed, withDefaults, withoutDefaults } from '../../engine/sources/inputs.ts';
import type { SourceForm } from '../../engine/sources/model.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { Choice } from '../common/Choice.tsx';
import { OnOff } from '../common/OnOff.tsx';
import { useResults } from '../state/results.ts';
import { useEnvironment } from '../state/view.ts';
import { FieldFrame } from './FieldFrame.tsx';
import { VisibleFields } from './ParameterForm.tsx';

const textOf = (value: Json | undefined): string =>
  value === undefined || value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value);

function Scalar({ schema, formData: given, fieldPathId, name, required, onChange }: FieldProps<unknown>): ReactNode {
  const formData = given as Json | undefined;
  const { path } = fieldPathId;
  const id = path.join('.');
  const isSecret = useResults(({ secretInputs }) => secretInputs.includes(id));
  // `1.` is on its way to being a number, and must not be shown as `1`.
  const [draft, setDraft] = useState('');
  const visible = use(VisibleFields);
  if (visible && ![...visible].some((shown) => `${id}.`.startsWith(`${shown}.`))) return null;
  const isItem = typeof path.at(-1) === 'number';
  const set = (value: Json | undefined): void => onChange(value, path);
  function type(text: string): void {
    setDraft(text);
    set(
      text === '' && schema.default === undefined && !isItem && !(ADDITIONAL_PROPERTY_FLAG in schema)
        ? undefined
        : typed(text, schema),
    );
  }
  const state =
    formData === undefined
      ? required
        ? 'missing'
        : 'optional'
      : formData === schema.default
        ? 'default'
        : formData === ''
          ? 'empty'
          : 'changed';
  const reset = (state === 'changed' || state === 'empty') &&
    !isItem && { label: 'Reset', run: () => set(schema.default as Json | undefined) };
  const choices =
    schema.enum?.map((value) => textOf(value as Json)) ??
    (schema.type === 'boolean' && schema.default === undefined ? ['true', 'false'] : undefined);
  return (
    <FieldFrame
      id={id}
      label={schema.title ?? (isItem ? `Item ${Number(path.at(-1)) + 1}` : name)}
      description={schema.description}
      state={state}
      action={reset}
    >
      {choices ? (
        <Choice
          options={choices}
          value={formData === undefined ? undefined : textOf(formData)}
          onChange={type}
          placeholder="Choose a value"
        />
      ) : schema.type === 'boolean' ? (
        <OnOff label={schema.title ?? name} text={textOf(formData)} checked={formData === true} onChange={set} />
      ) : (
        <Input
          type={isSecret ? 'password' : 'text'}
          autoComplete={false}
          spellcheck={false}
          value={typed(draft, schema) === formData ? draft : textOf(formData)}
          onChange={({ detail }) => type(detail.value)}
        />
      )}
    </FieldFrame>
  );
}

const titleOf = (schema: RJSFSchema, path: readonly (string | number)[]): string =>
  (!schema['x-namespace'] && schema.title) ||
  (typeof path.at(-1) === 'number'
    ? `Item ${Number(path.at(-1)) + 1}`
    : schema['x-namespace']
      ? path.join('.')
      : String(path.at(-1)));

function Section({
  schema,
  path,
  add,
  children,
}: {
  schema: RJSFSchema;
  path: readonly (string | number)[];
  add?: (() => void) | false;
  children: ReactNode;
}): ReactNode {
  const visible = use(VisibleFields);
  const id = `${path.join('.')}.`;
  if (visible && ![...visible].some((shown) => `${shown}.`.startsWith(id) || id.startsWith(`${shown}.`))) return null;
  const title = titleOf(schema, path);
  return (
    <ExpandableSection headerText={title} defaultExpanded>
      <div className="fields">
        {schema.description && !schema['x-namespace'] && <span className="muted">{schema.description}</span>}
        {children}
        {add && (
          <div>
            <Button iconName="add-plus" formAction="none" onClick={add}>
              Add to {title}
            </Button>
          </div>
        )}
      </div>
    </ExpandableSection>
  );
}

function ObjectTemplate({
  schema,
  properties,
  fieldPathId: { path },
  onAddProperty,
}: ObjectFieldTemplateProps): ReactNode {
  const isNamespace = (name: string): boolean => Boolean(innerSchema(schema, name)?.['x-namespace']);
  const [inner, own] = [true, false].map((wanted) =>
    properties.filter(({ name }) => isNamespace(name) === wanted).map(({ content }) => content),
  );
  const add = Boolean(schema.additionalProperties) && onAddProperty;
  // Namespaces stand side by side, each under its whole path.
  return (
    <>
      {inner}
      {path.length === 0 ? (
        <div className="fields">{own}</div>
      ) : (
        (add || own?.length !== 0) && (
          <Section schema={schema} path={path} add={add}>
            {own}
          </Section>
        )
      )}
    </>
  );
}

const ArrayTemplate = ({
  schema,
  items,
  fieldPathId: { path },
  canAdd = false,
  onAddClick,
}: ArrayFieldTemplateProps): ReactNode => (
  <Section schema={schema} path={path} add={canAdd && (() => onAddClick())}>
    {items}
  </Section>
);

const ItemTemplate = ({
  children,
  index,
  buttonsProps: { onRemoveItem, onMoveUpItem, hasMoveUp },
}: ArrayFieldItemTemplateProps): ReactNode => (
  <div className="entry">
    <div>{children}</div>
    <Button
      variant="icon"
      iconName="angle-up"
      ariaLabel={`Move item ${index + 1} up`}
      disabled={!hasMoveUp}
      onClick={() => onMoveUpItem()}
    />
    <Button variant="icon" iconName="remove" ariaLabel={`Remove item ${index + 1}`} onClick={() => onRemoveItem()} />
  </div>
);

/** An entry of a dictionary has a key to edit. */
function EntryTemplate({ schema, label, children, onKeyRename, onRemoveProperty }: FieldTemplateProps): ReactNode {
  const [key, setKey] = useState<string>();
  if (!(ADDITIONAL_PROPERTY_FLAG in schema)) return children;
  function rename(): void {
    if (key) onKeyRename(key);
    setKey(undefined);
  }
  return (
    <div className="entry">
      <div className="fields">
        <Input ariaLabel="Key" value={key ?? label} onChange={({ detail }) => setKey(detail.value)} onBlur={rename} />
        {children}
      </div>
      <Button variant="icon" iconName="remove" ariaLabel="Remove the entry" onClick={onRemoveProperty} />
    </div>
  );
}

const TEMPLATES = {
  ObjectFieldTemplate: ObjectTemplate,
  ArrayFieldTemplate: ArrayTemplate,
  ArrayFieldItemTemplate: ItemTemplate,
  FieldTemplate: EntryTemplate,
};
const FIELDS = { StringField: Scalar, NumberField: Scalar, BooleanField: Scalar };
/** Defaults are put in by the engine's rule, so that the form and the result agree. */
const NO_DEFAULTS = {
  emptyObjectFields: 'skipDefaults',
  arrayMinItems: { populate: 'never' },
  constAsDefaults: 'never',
} as const;

export default function InputsForm({ form: { schema } }: { readonly form: SourceForm }): ReactNode {
  const inputs = useEnvironment((environment) => environment.inputs);
  function change(data: unknown): void {
    const plain = JSON.parse(JSON.stringify(data ?? {})) as Json;
    updateEnvironment(() => ({ inputs: objectIn(withoutDefaults(schema, plain)) }));
  }
  return (
    <Form<unknown>
      tagName="div"
      idPrefix="inputs"
      schema={schema}
      formData={withDefaults(schema, inputs)}
      validator={validator}
      templates={TEMPLATES}
      fields={FIELDS}
      experimental_defaultFormStateBehavior={NO_DEFAULTS}
      onChange={({ formData }, id) => id !== undefined && change(formData)}
    >
      <></>
    </Form>
  );
}
