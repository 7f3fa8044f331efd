import { dialectOf } from '../document/tree/dialect.ts';
import { isFunctionKey } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import { error, warning, type Finding, type Place } from '../findings/problem.ts';
import { didYouMean } from '../base/close-match.ts';
import { isNull } from '../document/tree/scalars.ts';
import { child, entriesOf, keySpan, nodeAt, type Node } from '../document/tree/tree.ts';
import { aboutField } from './about-field.ts';
import { checkValue, type ValueFinding } from './constraints.ts';
import { checkDeclaration } from './declaration.ts';
import { present } from './field.ts';
import { INTERFACE_KEY, readLayout, type Layout } from './layout.ts';
import type { FormModel } from './model.ts';
import type { Values } from '../model/environment.ts';
import { readParameter, type Parameter } from './parameter.ts';

export interface FormReading {
  readonly form: FormModel;
  readonly findings: readonly Finding[];
}

/** A suggestion costs a pass over every parameter, on every keystroke. */
const MAX_SUGGESTIONS = 20;

/** A key such as `Fn::Transform` stands for parameters that a macro will add. */
export function parametersOf(root: Node | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  entriesOf(child(root, 'Parameters')).forEach(
    (node, id) => isFunctionKey(id) || parameters.push(readParameter(id, node)),
  );
  return parameters;
}

function modelOf(parameters: readonly Parameter[], { groups, labels }: Layout): FormModel {
  const byId = new Map(parameters.map((parameter) => [parameter.id, present(parameter, labels.get(parameter.id))]));
  const order = groups.flatMap((group) => group.fields);
  const shown = order.flatMap((id) => byId.get(id) ?? []);
  const fields = shown.map(({ field }) => field);
  return {
    schema: {
      type: 'object',
      properties: Object.fromEntries(shown.map(({ field, schema }) => [field.id, schema])),
      required: fields.filter((field) => field.default === undefined).map((field) => field.id),
    },
    uiSchema: {
      ...Object.fromEntries(shown.map(({ field, uiSchema }) => [field.id, uiSchema])),
      'ui:order': order,
      'ui:options': { groups },
    },
    fields,
    groups,
  };
}

/** What is known about a parameter, and about the last value that it was given. */
class Checked {
  readonly declaration: readonly Finding[];
  private readonly parameter: Parameter;
  private readonly ofDefault: ValueFinding | undefined;
  private last: { readonly text: string; readonly finding: Finding | undefined } | undefined;

  constructor(parameter: Parameter) {
    this.parameter = parameter;
    this.ofDefault = parameter.default === undefined ? undefined : checkValue(parameter, parameter.default);
    const findings = checkDeclaration(parameter);
    if (this.ofDefault?.check === 'constraint') {
      const { severity, message } = this.ofDefault;
      const lead =
        severity === 'error'
          ? 'CloudFormation refuses this Default, even if another value is given.'
          : 'Check the Default.';
      const span = child(parameter.node, 'Default')?.source;
      findings.push({ severity, code: 'invalid-default', message: `${lead} ${message}`, span });
    }
    this.declaration = findings.map((finding) => aboutField(parameter.id, finding));
  }

  /** What is wrong with the value in force, without a place. */
  value(text: string | undefined): Finding | undefined {
    if (text === undefined) return this.withoutValue();
    if (this.last?.text !== text) this.last = { text, finding: checkValue(this.parameter, text) };
    return this.last.finding;
  }

  private withoutValue(): Finding | undefined {
    if (this.parameter.default === undefined)
      return warning('missing-value', 'This parameter needs a value: it has no default.');
    // Templates leave the default of an id empty to mean "fill this in", which is no error of theirs.
    return this.ofDefault && this.ofDefault.check !== 'constraint'
      ? { ...this.ofDefault, severity: 'warning' }
      : undefined;
  }
}

/** Reads the successive versions of a template and its values, each at the cost of what changed. */
export class FormReader {
  private readonly checks = new WeakMap<Parameter, Checked>();
  private last:
    { parameters: readonly Parameter[]; metadata: Node | undefined; layout: Layout; form: FormModel } | undefined;

  /** `previous` names the parameters that keep their deployed value; `origins` says where each value was written. */
  read(
    root: Node,
    values: Values,
    previous: readonly string[] = [],
    origins: Readonly<Record<string, Place>> = {},
  ): FormReading {
    const section = child(root, 'Parameters');
    const parameters = parametersOf(root);
    const { layout, form } = this.shape(parameters, nodeAt(root, ['Metadata', INTERFACE_KEY]));
    const findings: Finding[] = [];
    if (section && section.kind !== 'map' && !isNull(section))
      findings.push(
        error('invalid-parameter', 'Parameters must be a map of logical ids to parameters.', section.source),
      );

    // A macro may give meaning to anything in a declaration.
    const lenient = dialectOf(root).macro;
    for (const parameter of parameters) {
      const checked = this.checks.get(parameter) ?? new Checked(parameter);
      this.checks.set(parameter, checked);
      for (const finding of checked.declaration)
        findings.push(lenient && finding.code === 'invalid-parameter' ? { ...finding, severity: 'warning' } : finding);
      const { id } = parameter;
      const text = own(values, id);
      const finding = text === undefined && previous.includes(id) ? undefined : checked.value(text);
      if (!finding) continue;
      const { severity, code, message } = finding;
      const place = text === undefined ? undefined : own(origins, id);
      findings.push(aboutField(id, { severity, code, message, span: keySpan(section, id), ...(place && { place }) }));
    }

    const declared = entriesOf(section);
    const unknown = [...new Set([...Object.keys(values), ...previous])]
      .filter((id) => !declared.has(id))
      .map((id, index) => {
        const suggestion = index < MAX_SUGGESTIONS ? didYouMean(id, declared.keys()) : '';
        const message = `There is a value for it, but the template has no such parameter.${suggestion}`;
        const place = own(origins, id);
        const span = section && keySpan(root, 'Parameters');
        return aboutField(id, { ...warning('unknown-parameter', message, span), ...(place && { place }) });
      });
    return { form, findings: [...findings, ...unknown, ...layout.findings] };
  }

  private shape(parameters: readonly Parameter[], metadata: Node | undefined): { layout: Layout; form: FormModel } {
    const { last } = this;
    const unchanged =
      last !== undefined &&
      last.metadata === metadata &&
      last.parameters.length === parameters.length &&
      last.parameters.every((parameter, index) => parameter === parameters[index]);
    if (unchanged) return last;
    const layout = readLayout(metadata, new Set(parameters.map(({ id }) => id)));
    this.last = { parameters, metadata, layout, form: modelOf(parameters, layout) };
    return this.last;
  }
}
