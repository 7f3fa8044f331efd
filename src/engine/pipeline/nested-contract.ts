// What a parent and its nested template have to agree on: parameters going in, and outputs coming out.
import { picked } from '../base/records.ts';
import { dialectOf } from '../document/tree/dialect.ts';
import { argumentOf, FN, hasFunctionKey } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import { error, warning, type Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { didYouMean } from '../base/close-match.ts';
import {
  child,
  entriesOf,
  keySpan,
  nodeAt,
  nodesAlong,
  type Node,
  type Path,
  type Span,
} from '../document/tree/tree.ts';
import { aboutField } from '../parameters/about-field.ts';
import { checkValue } from '../parameters/constraints.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Values } from '../model/environment.ts';
import { fieldsIn, isSecret, knownText, stepsIn } from '../resolve/context.ts';
import type { Resolution } from '../resolve/model.ts';
import { usesOf } from '../resolve/uses.ts';
import { literalOf, openValue } from './crossing.ts';
import type { Child } from './stack.ts';

export interface GivenValue {
  readonly node: Node;
  /** In the parent's resource. */
  readonly path: Path;
  /** Of its name. */
  readonly span: Span | undefined;
}

/** What a resource gives the parameters of its template. */
export interface Given {
  readonly values: ReadonlyMap<string, GivenValue>;
  /** Where a call stands that may give any parameter. */
  readonly openAt: Path | undefined;
}

export function givenToStack(resource: Node): Given {
  const path = ['Properties', 'Parameters'];
  const map = nodeAt(resource, path);
  if (hasFunctionKey(map)) return { values: new Map(), openAt: path };
  const values = Array.from(
    entriesOf(map),
    ([name, node]) => [name, { node, path: [...path, name], span: keySpan(map, name) }] as const,
  );
  return { values: new Map(values), openAt: undefined };
}

/** A resolved stack or stack set resource, with the id by which messages name it. */
export interface Parent {
  readonly id: string;
  readonly resource: Node;
  readonly given: Given;
  /** A macro in its template may rewrite what it passes, so a misfit is not certain. */
  readonly hasMacro: boolean;
  /** The root's fields behind each of the parent template's own parameters. Absent for the root. */
  readonly passed: ReadonlyMap<string, readonly string[]> | undefined;
  /** The texts behind those of its template's parameters that stay a `Ref` because they are secret. */
  readonly secrets: Values;
}

export interface Passing {
  readonly nodes: ReadonlyMap<string, Node>;
  /** Those that are known and no secret, to be held to the child's constraints. */
  readonly values: Values;
  readonly fields: ReadonlyMap<string, readonly string[]>;
  readonly secrets: Values;
}

const valueFor = ({ given }: Parent, name: string): Node | undefined => given.values.get(name)?.node;

/** The child's parameters that are given nothing but an unknown parameter of the parent. */
export const passedAsItIs = ({ given }: Parent, name: string): string[] =>
  [...given.values].flatMap(([id, { node }]) => (knownText(argumentOf(node, FN.Ref)) === name ? id : []));

export function passedBy(parent: Parent, template: Node): Passing {
  const passed = parametersOf(template).filter(({ id }) => parent.given.openAt ?? valueFor(parent, id));
  const nodes = new Map(passed.map(({ id, node }) => [id, literalOf(valueFor(parent, id)) ?? openValue(id, node)]));
  const texts = [...nodes].flatMap(([id, node]) => {
    const text = isSecret(node) ? undefined : knownText(node);
    return text === undefined ? [] : [[id, text] as const];
  });
  const fieldsBehind = (id: string): string[] =>
    fieldsIn(stepsIn(valueFor(parent, id))).flatMap((name) => (parent.passed ? (parent.passed.get(name) ?? []) : name));
  const secrets = passed.flatMap(({ id }) => {
    const text = own(parent.secrets, knownText(argumentOf(valueFor(parent, id), FN.Ref)) ?? '');
    return text === undefined ? [] : [[id, text] as const];
  });
  return {
    nodes,
    values: Object.fromEntries(texts),
    fields: new Map(passed.map(({ id }) => [id, fieldsBehind(id)])),
    secrets: Object.fromEntries(secrets),
  };
}

/** The values of a root's `NoEcho` fields. */
export function secretsOf(root: Node, values: Values): Values {
  const secret = parametersOf(root).filter(({ noEcho, isStored }) => noEcho && !isStored);
  return picked(values, (name) => secret.some(({ id }) => id === name));
}

/** A secret is kept out of the child's form, and is masked here whether or not the child declares it `NoEcho`. */
export const secretFindings = (template: Node, secrets: Values): Finding[] =>
  parametersOf(template).flatMap((parameter) => {
    const text = own(secrets, parameter.id);
    const finding = text === undefined ? undefined : checkValue({ ...parameter, noEcho: true }, text);
    if (!finding) return [];
    const { severity, code, message } = finding;
    return aboutField(parameter.id, { severity, code, message });
  });

export function parameterFindings(parent: Parent, template: Node, file: string): Finding[] {
  const { values, openAt } = parent.given;
  if (openAt) return [];
  const section = child(template, 'Parameters');
  const report = parent.hasMacro || dialectOf(template).macro || hasFunctionKey(section) ? warning : error;
  const strangers = [...values.keys()].filter((name) => !child(section, name));
  const missing = parametersOf(template).filter(({ id, node }) => !values.has(id) && !child(node, 'Default'));
  const listSpan = nodeAt(parent.resource, ['Properties', 'Parameters'])
    ? keySpan(child(parent.resource, 'Properties'), 'Parameters')
    : keySpan(parent.resource, 'Type');
  const steps = parent.id.lastIndexOf('/') + 1;
  const path = ['Resources', parent.id.slice(steps), 'Properties', 'Parameters'];
  const subject = { stack: parent.id.slice(0, steps), path };
  return [
    ...strangers.map((name) =>
      report(
        'nested-parameter',
        `${parent.id} passes "${excerpt(name)}", which ${file} does not declare.${didYouMean(name, entriesOf(section).keys())}`,
        values.get(name)?.span,
      ),
    ),
    ...missing.map(({ id }) =>
      report('nested-parameter', `${parent.id} passes no value for "${excerpt(id)}", which ${file} needs.`, listSpan),
    ),
  ].map((finding) => ({ ...finding, subject }));
}

/** What the form says of a child's values belongs at the line of the parent that passes them. */
export function atParent(findings: readonly Finding[], parent: Parent, file: string): Finding[] {
  return findings.flatMap((finding) => {
    if (finding.code === 'missing-value') return [];
    const value = valueFor(parent, finding.fields?.[0] ?? '');
    if (!value || (finding.code !== 'invalid-value' && finding.code !== 'pattern-unchecked')) return finding;
    const message = `${parent.id} passes this to ${file}. ${finding.message}`;
    return { ...finding, message, span: value.source, severity: parent.hasMacro ? 'warning' : finding.severity };
  });
}

/** The `GetAtt`s of outputs that a child does not have under these values. */
export function outputFindings({ root, resources }: Resolution, children: ReadonlyMap<string, Child>): Finding[] {
  const undecided = new Set(resources.flatMap(({ id, state }) => (state === 'undecided' ? id : [])));
  const readers = ['Resources', 'Outputs'].flatMap((section) => [...entriesOf(child(root, section))]);
  return readers.flatMap(([id, reader]) =>
    usesOf(reader).flatMap(({ name, attribute, path, guards }) => {
      const stack = children.get(name)?.stack;
      if (!stack || !attribute?.startsWith('Outputs.')) return [];
      const output = attribute.slice('Outputs.'.length);
      const outputs = child(stack.resolution.root, 'Outputs');
      if (child(outputs, output) || hasFunctionKey(outputs) || dialectOf(stack.template).macro) return [];
      const span = nodesAlong(reader, path).findLast(({ source }) => source)?.source;
      const declared = child(stack.template, 'Outputs');
      if (!child(declared, output)) {
        const hint = didYouMean(output, entriesOf(declared).keys());
        return error('nested-output', `${stack.file} has no output "${excerpt(output)}".${hint}`, span);
      }
      const isSure = guards.length === 0 && !undecided.has(id) && !child(reader, 'Condition');
      const message = `The output "${excerpt(output)}" of ${stack.file} is switched off by its condition.`;
      return (isSure ? error : warning)('nested-output', message, span);
    }),
  );
}
