import type { RJSFSchema, UiSchema } from '@rjsf/utils';
import type { FormModel } from '../parameters/model.ts';
import { leavesOf, propertiesOf } from './inputs.ts';
import type { SourceOutput } from './model.ts';

/** One property per field: the source's by their dotted paths, then the parameters that it does not supply. */
export function flatForm(
  { form, supplied }: SourceOutput,
  parameters?: FormModel,
): { schema: RJSFSchema; uiSchema: UiSchema } {
  const inputs = leavesOf(form?.schema ?? {}).map((leaf) => ({ ...leaf, name: leaf.path.join('.') }));
  const others = propertiesOf(parameters?.schema).filter(([id]) => !supplied?.has(id));
  const properties = [...inputs.map(({ name, schema }) => [name, schema] as const), ...others];
  const required = [
    ...inputs.filter((input) => input.required && input.schema.default === undefined).map(({ name }) => name),
    ...(parameters?.schema.required ?? []).filter((id) => !supplied?.has(id)),
  ];
  return {
    schema: { type: 'object', properties: Object.fromEntries(properties), required },
    uiSchema: {
      ...Object.fromEntries(others.map(([id]) => [id, parameters?.uiSchema[id] as UiSchema])),
      'ui:order': properties.map(([name]) => name),
    },
  };
}
