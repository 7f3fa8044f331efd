// What the facts say is deployed, as the old side of an update.
import { remembered } from '../base/remembered.ts';
import { unwrapTemplate } from '../document/parse/unwrap.ts';
import { own } from '../document/tree/plain.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { accountOf, type Account } from '../facts/account.ts';
import { agree, UNNAMED_STACK } from '../facts/merge.ts';
import { stackNameIn } from '../facts/outputs.ts';
import { isDeployment } from '../model/deployment.ts';
import type { DeployedStack } from '../model/facts.ts';
import { DEFAULT_ENVIRONMENT, newRecipe, type Recipe } from '../project/recipe.ts';
import type { StackRecipe } from './project-renderer.ts';

const MASK = '****';

const accountFor = ({ facts = [], environment }: Recipe): Account | undefined => accountOf(facts, environment);

const completed = remembered((named: DeployedStack, unnamed: DeployedStack | undefined): DeployedStack => ({
  ...unnamed,
  ...named,
}));

/** A text says why it is not known. The only stack of a project needs no name where the facts have only one. */
export function deployedAs(recipe: Recipe, isOnly: boolean): DeployedStack | string {
  const account = accountFor(recipe);
  const [misfit] = account?.findings ?? [];
  if (!account || misfit)
    return misfit?.message ?? 'There are no facts for it. "cfn-tailor facts" prints a script that gets them.';
  const { stacks } = account.facts;
  const roots = stacks.filter(({ isNested, values }) => !isNested && values);
  const name = recipe.environment.stackName || (isOnly && roots.length === 1 ? roots[0]?.name : undefined);
  if (!name) return 'It has no stack name, by which to find what is deployed.';
  const named = stacks.find((one) => one.name === name);
  if (named?.isAbsent) return named;
  const isMeant = isOnly || (roots.length === 1 && roots[0] === named);
  const stack = named && completed(named, isMeant ? stacks.find((one) => one.name === UNNAMED_STACK) : undefined);
  const lacking = [
    stack?.values ? [] : 'describe-stacks',
    stack?.template ? [] : `get-template (as get-template.${name}.json)`,
  ].flat();
  return stack && lacking.length === 0
    ? stack
    : `The facts lack the output of ${lacking.join(' and ')} for the stack ${name}.`;
}

/** By the path of each one's logical id. */
export function nestedIn(root: DeployedStack, all: readonly DeployedStack[]): Map<string, DeployedStack> {
  const found = new Map([['', root]]);
  for (const [path, { resources = {} }] of found)
    for (const [id, { type, physicalId }] of Object.entries(resources)) {
      const stack = type === 'AWS::CloudFormation::Stack' && all.find(({ name }) => name === stackNameIn(physicalId));
      if (stack && ![...found.values()].includes(stack)) found.set(path ? `${path}/${id}` : id, stack);
    }
  found.delete('');
  return found;
}

const fileOf = remembered(({ name, template = '' }: DeployedStack): SourceFile =>
  unwrapTemplate({ name: `deployed ${name}`, text: template }),
);

export function deployedRecipe(next: Recipe, stack: DeployedStack): Recipe {
  const account = accountFor(next);
  const nested = [...nestedIn(stack, account?.facts.stacks ?? [])].filter(([, { template }]) => template);
  const values = Object.entries(stack.values ?? {});
  const { name, region, account: id, assumed } = next.environment;
  // What the last update read is only of use beside what the next will read. Alone, it would hide that this is unknown.
  const resolved = [stack, ...nested.map(([, one]) => one)]
    .flatMap((one) => Object.entries(one.resolved ?? {}))
    .map(([key, text]) => [`ssm:${key}`, text] as const)
    .filter(([key, text]) => text !== MASK && (own(assumed, key) ?? account?.value(key)));
  // AWS does not tell what a dynamic reference read. Where the value has changed since, the reference stays unknown.
  const outdated = (account?.facts.lists.stored?.items ?? [])
    .filter(({ changed = 0 }) => changed > (stack.updated ?? Infinity))
    .map(({ id: key }) => [`ssm:${key}`, `{{resolve:ssm:${key}}}`] as const)
    .filter(([key]) => account?.value(key));
  return newRecipe(fileOf(stack), {
    source: 'plain',
    facts: next.facts,
    extras: nested.map(([, one]) => fileOf(one)),
    children: Object.fromEntries(nested.map(([path, one]) => [path, fileOf(one).name])),
    environment: {
      ...DEFAULT_ENVIRONMENT,
      name,
      region,
      account: id,
      stackName: stack.name,
      values: Object.fromEntries(values.filter(([, text]) => text !== MASK)),
      previous: values.flatMap(([key, text]) => (text === MASK ? key : [])),
      assumed: { ...Object.fromEntries(outdated), ...assumed, ...Object.fromEntries(resolved) },
      tags: stack.tags,
      stackPolicy: stack.policy ?? undefined,
    },
  });
}

/**
 * The stacks that the facts hold whole, and that no stack of the project is. Only a project's own stacks are fetched whole,
 * so these were once its own. `all` has every environment, since several may share their facts.
 */
export function droppedStacks(asked: readonly StackRecipe[], all: readonly StackRecipe[]): StackRecipe[] {
  const isLoneTemplate = all.length === 1 && all[0]?.environment === DEFAULT_ENVIRONMENT.name;
  const seen = new Set<Account>();
  const told = new Set<string>();
  return (isLoneTemplate ? [] : asked).flatMap(({ environment, recipe }) => {
    const account = accountFor(recipe);
    if (!account || account.findings.length > 0 || seen.has(account)) return [];
    seen.add(account);
    const here = all
      .map((one) => one.recipe.environment)
      .filter((one) => isDeployment(one) && agree(one, account.facts));
    const names = new Set(here.map(({ stackName }) => stackName));
    // A stack without a name may be any of them.
    return (names.has('') ? [] : account.facts.stacks).flatMap((stack) => {
      const { name, isNested, isAbsent, values, template } = stack;
      const key = JSON.stringify([name, account.facts.account, account.facts.region]);
      if (isNested || isAbsent || !values || !template || names.has(name) || told.has(key)) return [];
      told.add(key);
      const id = all.some((one) => one.stack === name) ? `deployed ${name}` : name;
      return { stack: id, environment, recipe: deployedRecipe(recipe, stack) };
    });
  });
}
