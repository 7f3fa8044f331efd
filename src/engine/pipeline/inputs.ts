// From an environment as it was entered to the inputs in force.
import { picked } from '../base/records.ts';
import { excerpt } from '../base/text.ts';
import { warning, type Finding } from '../findings/problem.ts';
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import type { Node } from '../document/tree/tree.ts';
import { parametersOf } from '../parameters/form.ts';
import { isWellFormed, type StackSetting } from '../parameters/stack-settings.ts';
import { DEFAULT_REGION } from '../project/recipe.ts';
import { isSecret } from '../resolve/context.ts';
import { suppliedValues } from '../sources/expand.ts';
import type { SourceOutput } from '../sources/model.ts';
import { lostInputsOf, secretInputsOf } from '../sources/secret-inputs.ts';
import type { Environment, ProjectEnvironment, StackInputs, Values } from '../model/environment.ts';
import type { Facts } from '../model/facts.ts';

export function inputsOf(
  environment: Environment,
  source: SourceOutput,
  linked?: ReadonlyMap<string, Node>,
  facts?: Facts,
): StackInputs {
  const deferred = Object.entries(environment.deferred ?? {});
  const outputs = deferred.flatMap(([id, from]) => {
    const text = isSecret(linked?.get(from)) ? undefined : textOf(linked?.get(from));
    return text === undefined ? [] : [[id, text] as const];
  });
  const setting = (name: StackSetting): string => (isWellFormed(name, environment[name]) ? environment[name] : '');
  return {
    values: { ...Object.fromEntries(outputs), ...environment.values, ...suppliedValues(source) },
    previous:
      deferred.length > 0 ? [...(environment.previous ?? []), ...deferred.map(([id]) => id)] : environment.previous,
    deferred: environment.deferred,
    unlike: environment.unlike,
    assumed: environment.assumed,
    region: setting('region') || (facts?.region ?? DEFAULT_REGION),
    account: setting('account') || (facts?.account ?? ''),
    stackName: setting('stackName'),
  };
}

/** A secret whose value was withheld keeps the deployed one. Without a default, it is asked for again instead. */
export function withWithheld(
  inputs: StackInputs,
  root: Node,
  source: SourceOutput,
  environment: Environment,
): StackInputs {
  const [withheld, previous] = [environment.withheld ?? [], inputs.previous ?? []];
  if (withheld.length + previous.length === 0) return inputs;
  const secretInputs = secretInputsOf({ source, root });
  const lost = lostInputsOf({ source, root }, environment, secretInputs);
  const kept = parametersOf(root).flatMap(({ id, default: initial }) =>
    (initial !== undefined && withheld.includes(id) && own(inputs.values, id) === undefined) ||
    source.feeds?.(id).some((path) => lost.includes(path))
      ? id
      : [],
  );
  return {
    ...inputs,
    values: picked(inputs.values, (id) => !kept.includes(id)),
    previous: [...new Set([...previous.filter((name) => !secretInputs.includes(name)), ...kept])],
  };
}

export function withSecrets(inputs: StackInputs, template: Node, from: Values | undefined): StackInputs {
  if (!from) return inputs;
  const taken = parametersOf(template).flatMap(({ id, noEcho, default: initial }) => {
    const value = noEcho && initial === undefined ? own(from, id) : undefined;
    return value === undefined ? [] : [[id, value] as const];
  });
  return { ...inputs, values: { ...Object.fromEntries(taken), ...inputs.values } };
}

/** A mapping file wins over a file or flag of values, which must not pass for used. */
export function overruledValues(
  { values, origins = {}, isGivenValues }: ProjectEnvironment,
  { supplied }: SourceOutput,
): Finding[] {
  return Array.from(supplied ?? []).flatMap(([id, { text, span }]) =>
    (isGivenValues || Object.hasOwn(origins, id)) && (own(values, id) ?? text) !== text
      ? warning('unknown-parameter', `The value given for ${excerpt(id)} is not used: the mapping file sets it.`, span)
      : [],
  );
}
