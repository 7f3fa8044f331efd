// rjsf lays out the flat schema; the groups are drawn around its properties.
import ExpandableSection from '@cloudscape-design/components/expandable-section';
import Form from '@rjsf/core';
import type { FieldProps, FieldTemplateProps, ObjectFieldTemplateProps } from '@rjsf/utils';
import validator from '@rjsf/validator-ajv8';
import { createContext, memo, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Field, FormModel } from '../../engine/parameters/model.ts';
import { useView } from '../state/view.ts';
import { ParameterField } from './ParameterField.tsx';

/** Which fields the search and the filter let through; nothing when all are shown. */
export const VisibleFields = createContext<ReadonlySet<string> | undefined>(undefined);
const Model = createContext<{ readonly form: FormModel; readonly byKey: ReadonlyMap<string, Field> } | undefined>(
  undefined,
);

/** rjsf reads names as paths into plain objects, where `constructor` or a dot would mean something else. */
const keyOf = (id: string): string =>
  `p-${id.replaceAll(/[^A-Za-z\d]/g, (character) => `-${character.charCodeAt(0)}-`)}`;

function Parameter({ name }: FieldProps): ReactNode {
  const field = use(Model)?.byKey.get(name);
  return field && <ParameterField field={field} />;
}

function Group({
  title,
  ids,
  children,
}: {
  readonly title: string;
  readonly ids: readonly string[];
  readonly children: ReactNode;
}): ReactNode {
  const [isOpen, setOpen] = useState(true);
  const isFiltered = use(VisibleFields) !== undefined;
  useEffect(
    () =>
      useView.subscribe(
        ({ revealField }, before) =>
          revealField !== before.revealField && ids.includes(revealField?.id ?? '') && setOpen(true),
      ),
    [ids],
  );
  if (!title) return <div className="fields">{children}</div>;
  return (
    <ExpandableSection
      headerText={title}
      headingTagOverride="h3"
      expanded={isOpen || isFiltered}
      onChange={({ detail }) => setOpen(detail.expanded)}
    >
      <div className="fields">{children}</div>
    </ExpandableSection>
  );
}

function Groups({ properties }: ObjectFieldTemplateProps): ReactNode {
  const visible = use(VisibleFields);
  const contents = new Map(properties.map(({ name, content }) => [name, content]));
  return use(Model)?.form.groups.map(({ title, fields }, index) => {
    const shown = fields.filter((id) => visible?.has(id) ?? true);
    return (
      shown.length > 0 && (
        <Group key={index} title={title} ids={fields}>
          {shown.map((id) => contents.get(keyOf(id)))}
        </Group>
      )
    );
  });
}

const TEMPLATES = {
  ObjectFieldTemplate: Groups,
  FieldTemplate: ({ children }: FieldTemplateProps): ReactNode => children,
};
const FIELDS = { parameter: Parameter };
const NO_DEFAULTS = { emptyObjectFields: 'skipDefaults' } as const;

export const ParameterForm = memo(function ParameterForm({ form }: { readonly form: FormModel }): ReactNode {
  const { model, schema, uiSchema } = useMemo(() => {
    const byKey = new Map(form.fields.map((field) => [keyOf(field.id), field]));
    const properties = Object.fromEntries(
      Object.entries(form.schema.properties ?? {}).map(([id, property]) => [keyOf(id), property]),
    );
    const ownField = Object.fromEntries(Array.from(byKey.keys(), (key) => [key, { 'ui:field': 'parameter' }]));
    return { model: { form, byKey }, schema: { type: 'object' as const, properties }, uiSchema: ownField };
  }, [form]);
  return (
    <Model value={model}>
      <Form
        tagName="div"
        schema={schema}
        uiSchema={uiSchema}
        validator={validator}
        templates={TEMPLATES}
        fields={FIELDS}
        experimental_defaultFormStateBehavior={NO_DEFAULTS}
      >
        <></>
      </Form>
    </Model>
  );
});
