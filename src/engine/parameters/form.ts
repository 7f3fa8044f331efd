import { dialectOf } from '../document/dialect.ts';
import { own } from '../document/plain.ts';
import { didYouMean, error, excerpt, warning, type Finding } from '../document/problem.ts';
import { isNull } from '../document/scalars.ts';
import { child, entriesOf, keySpan, nodeAt, type Node, type Span } from '../document/tree.ts';
import { checkValue, type Breach } from './constraints.ts';
import { checkDeclaration } from './declaration.ts';
import { present } from './field.ts';
import { INTERFACE_KEY, readLayout, type Layout } from './layout.ts';
import type { FormModel, Values } from './model.ts';
import { readParameter, type Parameter } from './parameter.ts';

export interface FormReading {
  readonly form: FormModel;
  /** The message of one that carries `fields` starts with the logical id and a colon. */
  readonly findings: readonly Finding[];
}

/** A suggestion costs a pass over every parameter, on every keystroke. */
const MAX_SUGGESTIONS = 20;

/** A key such as `Fn::Transform` stands for parameters that a macro will add. */
export const parametersOf = (root: Node | undefined): Parameter[] =>
  [...entriesOf(child(root, 'Parameters'))].flatMap(([id, node]) =>
    id.startsWith('Fn::') ? [] : readParameter(id, node),
  );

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

const about = (id: string, finding: Finding): Finding => ({
  ...finding,
  message: `${excerpt(id, 255)}: ${finding.message}`,
  fields: [id],
});

/** What is known about a parameter, and about the last value that it was given. */
class Checked {
  readonly declaration: readonly Finding[];
  private readonly parameter: Parameter;
  private readonly ofDefault: Breach | undefined;
  private last: { readonly text: string; readonly breach: Breach | undefined } | undefined;

  constructor(parameter: Parameter) {
    this.parameter = parameter;
    this.ofDefault = parameter.default === undefined ? undefined : checkValue(parameter, parameter.default);
    const findings = checkDeclaration(parameter);
    if (this.ofDefault?.kind === 'constraint') {
      const { severity, message } = this.ofDefault;
      const lead =
        severity === 'error'
          ? 'CloudFormation refuses this Default, even if another value is given.'
          : 'Check the Default.';
      const span = child(parameter.node, 'Default')?.source;
      findings.push({ severity, code: 'invalid-default', message: `${lead} ${message}`, span });
    }
    this.declaration = findings.map((finding) => about(parameter.id, finding));
  }

  /** `span` is called only when there is something to report. */
  value(text: string | undefined, span: () => Span | undefined): Finding | undefined {
    const { id, default: initial } = this.parameter;
    if (text === undefined && initial === undefined)
      return about(id, warning('missing-value', 'This parameter needs a value: it has no default.', span()));
    const breach = text === undefined ? this.breachOfDefault() : this.breachOf(text);
    if (!breach) return undefined;
    const code = breach.kind === 'unchecked' ? 'pattern-unchecked' : 'invalid-value';
    return about(id, { severity: breach.severity, code, message: breach.message, span: span() });
  }

  /** Templates leave the default of an id empty to mean "fill this in", which is no fault of theirs. */
  private breachOfDefault(): Breach | undefined {
    return this.ofDefault && this.ofDefault.kind !== 'constraint'
      ? { ...this.ofDefault, severity: 'warning' }
      : undefined;
  }

  private breachOf(text: string): Breach | undefined {
    if (this.last?.text !== text) this.last = { text, breach: checkValue(this.parameter, text) };
    return this.last.breach;
  }
}

/** Reads the successive versions of a template and its values, each at the cost of what changed. */
export class FormReader {
  private readonly checks = new WeakMap<Parameter, Checked>();
  private last:
    { parameters: readonly Parameter[]; metadata: Node | undefined; layout: Layout; form: FormModel } | undefined;

  read(root: Node, values: Values): FormReading {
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
      const finding = checked.value(own(values, parameter.id), () => keySpan(section, parameter.id));
      if (finding) findings.push(finding);
    }

    const declared = entriesOf(section);
    const unknown = Object.keys(values)
      .filter((id) => !declared.has(id))
      .map((id, index) => {
        const suggestion = index < MAX_SUGGESTIONS ? didYouMean(id, declared.keys()) : '';
        const message = `${excerpt(id)}: There is a value for it, but the template has no such parameter.${suggestion}`;
        return warning('unknown-parameter', message, section && keySpan(root, 'Parameters'), { fields: [id] });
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
