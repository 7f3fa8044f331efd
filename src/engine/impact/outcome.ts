// What a change at a path of a resource comes to: by the type's rules where one holds, and otherwise by its schema.
import { callOf } from '../document/tree/functions.ts';
import { childrenOf, type Node, type Path } from '../document/tree/tree.ts';
import { choiceOf } from '../resolve/uses.ts';
import type { ResourceType, UpdateKind } from '../resource-types/model.ts';
import { updateRequires } from '../resource-types/property.ts';
import { isAtLeast, type Certainty, type Reason, type Risk } from './model.ts';
import { pathsOf, rulesOf } from './rules/index.ts';
import type { Rule } from './rules/model.ts';
import { askOf, type Versions } from './rules/update.ts';

export interface Outcome extends Pick<Reason, 'verdict' | 'risk' | 'refusal'> {
  readonly because: string;
}

export interface ComparedResource extends Versions {
  readonly typeName: string;
  readonly type: ResourceType | undefined;
}

const BY_SCHEMA: Readonly<Record<UpdateKind, Outcome>> = {
  'no-interruption': { verdict: 'modify', because: 'It is updated in place.' },
  'some-interruption': { verdict: 'interrupt', because: 'Updating it interrupts the resource.' },
  'conditional-replacement': {
    verdict: 'conditional',
    risk: 'replace',
    because: "Whether that replaces the resource depends on the old and the new value; AWS's schema does not say how.",
  },
  replacement: { verdict: 'replace', because: 'Changing it replaces the resource.' },
};

const KEEPS_VALUE: Outcome = {
  verdict: 'modify',
  because: 'A change set lists it, but an update in place leaves that value as it is.',
};

function bySchema({ typeName, type }: Pick<ComparedResource, 'typeName' | 'type'>, path: Path): Outcome {
  const kind = type && updateRequires(type, path.slice(1));
  const what = type && !type.transform ? 'this property' : typeName || 'this type';
  return kind
    ? BY_SCHEMA[kind]
    : { verdict: 'conditional', risk: 'replace', because: `There is no data on what updating ${what} requires.` };
}

function rulesCovering(typeName: string, path: Path): Rule[] {
  const dotted = `${path
    .slice(1)
    .filter((step) => typeof step === 'string')
    .join('.')}.`;
  return rulesOf(typeName).filter((rule) => pathsOf(rule).some((on) => on === '*' || dotted.startsWith(`${on}.`)));
}

const byRule = ({ verdict, risk = 'replace', kind = 'fixed', because }: Rule): Outcome => ({
  verdict,
  risk: verdict === 'conditional' ? risk : undefined,
  refusal: verdict === 'refused' || risk === 'refused' ? { kind } : undefined,
  because,
});

const worst = (outcomes: readonly Outcome[]): Outcome =>
  outcomes.reduce((found, outcome) => (isAtLeast(found.verdict, outcome.verdict) ? found : outcome));

/** The verdict where it is sure, and otherwise the risk of it. */
export const verdictIf = (isSure: boolean, risk: Risk): Pick<Reason, 'verdict' | 'risk'> =>
  isSure ? { verdict: risk } : { verdict: 'conditional', risk };

/** A refusal or a replacement that may not come about. */
export const inDoubt = (outcome: Outcome): Outcome =>
  outcome.verdict === 'refused' || outcome.verdict === 'replace'
    ? { ...outcome, verdict: 'conditional', risk: outcome.verdict }
    : outcome;

function outcomeOfPath(subject: ComparedResource, path: Path, mayRefuse: boolean): Outcome {
  const open: Outcome[] = [];
  let decided: Outcome | undefined;
  for (const rule of rulesCovering(subject.typeName, path)) {
    if (!mayRefuse && (rule.risk ?? rule.verdict) === 'refused') continue;
    const holds = rule.when ? askOf(subject, rule.when, rule.on) : true;
    if (holds === undefined) open.push(byRule(rule));
    else if (holds) decided = byRule(rule);
    if (decided) break;
  }
  decided ??= bySchema(subject, path);
  if (open.every(({ verdict }) => verdict === decided.verdict)) return decided;
  const feared = worst([decided, ...open]);
  return inDoubt({
    ...feared,
    because: `What follows rests on a value that is not known. At worst: ${feared.because}`,
  });
}

/** The path itself, and each one inside a value that comes or goes whole. */
function* pathsIn(node: Node | undefined, path: Path): Generator<Path> {
  yield path;
  for (const branch of choiceOf(node)?.branches ?? []) yield* pathsIn(branch, path);
  if (node && !callOf(node)) for (const [step, inner] of childrenOf(node)) yield* pathsIn(inner, [...path, step]);
}

export interface Change {
  readonly path: Path;
  readonly certainty: Certainty;
  readonly before?: Node | undefined;
  readonly after?: Node | undefined;
}

/** The rules about refusals are about updates in place, so they do not hold where the resource `isReplaced` anyway. */
export function outcomeOf(
  subject: ComparedResource,
  { path, certainty, before, after }: Change,
  isReplaced = false,
): Outcome {
  if (path[0] !== 'Properties') return BY_SCHEMA['no-interruption'];
  if (certainty === 'unlikely') return KEEPS_VALUE;
  const paths = [...pathsIn(before, path), ...pathsIn(after, path)];
  const outcome = worst(paths.map((inner) => outcomeOfPath(subject, inner, !isReplaced)));
  return certainty === 'certain' ? outcome : inDoubt(outcome);
}

/** Whether any change at the path replaces the resource, whatever the values. */
export function alwaysReplaces(type: ResourceType, path: Path): boolean {
  const rules = rulesCovering(type.typeName, path);
  const last = rules.findIndex(({ when }) => !when);
  const outcomes = last < 0 ? [...rules, bySchema({ typeName: type.typeName, type }, path)] : rules.slice(0, last + 1);
  return outcomes.every(({ verdict }) => verdict === 'replace');
}
