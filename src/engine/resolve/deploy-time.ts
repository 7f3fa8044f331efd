// Values that only AWS knows. They stay as they are written, unless the user assumes a value.
import { withSteps } from '../document/tree/edit.ts';
import { FN, type Call } from '../document/tree/functions.ts';
import { excerpt } from '../base/text.ts';
import { child, oneOrMany, stringNode, type Node, type ScalarNode, type Step } from '../document/tree/tree.ts';
import { splitList } from '../parameters/parameter.ts';
import { computed, isSecret, knownText, stepsIn, type Context } from './context.ts';
import type { Unknown } from './model.ts';
import { DYNAMIC_REFERENCE } from './dynamic-reference.ts';

export const storedValue = (key: string, isList: boolean): Unknown => ({
  key: `ssm:${key}`,
  label: `Parameter Store value ${key}`,
  isList,
});

function assumption(context: Context, unknown: Unknown, at: Node): { text: string; step: Step } | undefined {
  if (context.reach.state !== 'dead') context.trace.unknowns.push({ ...unknown, span: at.source });
  const text = context.read('assumed', unknown.key);
  return text ? { text, step: { kind: 'assumed', name: unknown.label, detail: excerpt(text) } } : undefined;
}

const listOf = (text: string): Node => ({ kind: 'list', items: splitList(text).map(stringNode) });

/** Facts tell what is deployed, and another stack of the project what will be. */
function orKnown(context: Context, call: Node, { key, isList }: Unknown): Node {
  const value = context.read('linked', key) ?? context.read('fact', key);
  if (isList && value?.kind === 'scalar') return computed(listOf(value.text), call, stepsIn(call, stepsIn(value)));
  return value && (context.revealSecrets || !isSecret(value)) ? computed(value, call, stepsIn(call)) : call;
}

/** The assumed value in the place of `call`, or else the value from another stack or from the facts, or else `call`. */
export function orAssumed(context: Context, call: Node, unknown: Unknown): Node {
  if (isSecret(call)) return call;
  const assumed = assumption(context, unknown, call);
  if (!assumed) return orKnown(context, call, unknown);
  const { text, step } = assumed;
  return computed(unknown.isList ? listOf(text) : text, call, [step, ...stepsIn(call)]);
}

export function importValue(context: Context, { node, argument }: Call): Node {
  const name = knownText(argument);
  return name ? orAssumed(context, node, { key: `import:${name}`, label: `Import ${name}`, isList: false }) : node;
}

export function getAZs(context: Context, { node, argument }: Call): Node {
  const written = argument.kind === 'scalar' ? argument.text : undefined;
  const region = written === '' ? context.read('pseudo', 'AWS::Region') : written;
  return region
    ? orAssumed(context, node, { key: `zones:${region}`, label: `Zones of ${region}`, isList: true })
    : node;
}

/** `RefAll`, `ValueOf` or `ValueOfAll`. */
export function fromAccount(context: Context, { name, argument, node }: Call): Node {
  const [subject = '', attribute] = oneOrMany(argument).map(knownText);
  const field = name === FN.ValueOf ? context.read('parameter', subject) : undefined;
  const text = field && ((field.passed ? knownText(field.passed) : field.text) ?? '');
  const value = context.read('fact', `rule:${JSON.stringify([field?.parameter.type ?? subject, attribute, text])}`);
  return value ? computed(value, node, field ? [field.step] : []) : node;
}

export function getStackOutput(context: Context, { node, argument }: Call): Node {
  if (argument.kind !== 'map' || !child(argument, 'StackName') || !child(argument, 'OutputName')) {
    context.malformed('invalid-function', 'Fn::GetStackOutput takes a StackName and an OutputName.', node.source);
    return node;
  }
  const parts = ['StackName', 'OutputName', 'Region', 'RoleArn']
    .flatMap((key) => child(argument, key) ?? [])
    .map(knownText);
  if (parts.includes(undefined)) return node;
  const [stack, output, ...where] = parts;
  const label = `Output ${output} of the stack ${stack}${where.length > 0 ? ` (${where.join(', ')})` : ''}`;
  return orAssumed(context, node, { key: `output:${parts.join('/')}`, label, isList: false });
}

/** Only a plain Parameter Store reference takes an assumed value: the others are secrets, and assumptions are stored. */
export function withDynamicReferences(context: Context, node: ScalarNode): Node {
  if (context.reach.state === 'dead' || isSecret(node)) return node;
  const steps: Step[] = [];
  const text = node.text.replaceAll(DYNAMIC_REFERENCE, (reference, service: string, key: string) => {
    context.trace.dynamicReferences.push(reference);
    if (service !== 'ssm') return reference;
    const assumed = assumption(context, storedValue(key, false), node);
    const fact = assumed ? undefined : context.read('fact', `ssm:${key}`);
    steps.push(...(assumed ? [assumed.step] : stepsIn(fact)));
    return assumed?.text ?? knownText(fact) ?? reference;
  });
  return steps.length > 0 ? withSteps({ ...node, text, edit: 'rewrite' }, steps) : node;
}
