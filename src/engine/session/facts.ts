// Facts about an account: the script that gets them, reading them, and what a form can offer from them.
import { baseName, folderOf } from '../base/paths.ts';
import { child } from '../document/tree/tree.ts';
import { toPlain } from '../document/tree/plain.ts';
import { listedFields, STACK_NAME } from '../facts/fields.ts';
import { agree, placeText } from '../facts/merge.ts';
import { readFacts, type FactFile } from '../facts/read.ts';
import { actionsOf, factsScript, type Needs, type Order } from '../facts/script.ts';
import { FACTS_MARKER } from '../facts/signs.ts';
import { factsAmong } from '../facts/sort.ts';
import { contentsOf } from '../facts/summary.ts';
import { locate } from '../findings/locate.ts';
import { error, type Problem } from '../findings/problem.ts';
import { isDeployment, UNNAMED_ENVIRONMENT } from '../model/deployment.ts';
import type { Environment } from '../model/environment.ts';
import { listedAs, type FactItem, type Facts } from '../model/facts.ts';
import type { ProjectEnvironment } from '../model/project.ts';
import type { Shell } from '../parameters/deploy-command.ts';
import { parametersOf } from '../parameters/form.ts';
import { isWellFormed } from '../parameters/stack-settings.ts';
import type { RenderedStack } from '../pipeline/project-renderer.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { Scope } from './input.ts';
import { recipeIn, renderingOf, type Request } from './request.ts';
import type { Session } from './session.ts';

function fieldsOf(stack: Stack): Map<string, string> {
  const nested = new Map([...stack.children].map(([id, one]) => [id, one.stack && fieldsOf(one.stack)]));
  return listedFields(stack.template, (id, parameter) => nested.get(id)?.get(parameter));
}

const EXPORTS = 'cloudformation list-exports';

/** What shows in a template or in a value that a list is of use. */
const SIGNS: readonly (readonly [RegExp, call: string])[] = [
  [/DefaultSecurityGroup"|"sg-[\da-f]{8}/, 'ec2 describe-security-groups'],
  [/DefaultNetworkAcl"/, 'ec2 describe-network-acls'],
  [/"subnet-[\da-f]{8}/, 'ec2 describe-subnets'],
];

function listsFor(stack: Stack): string[] {
  const [rules, resources] = [child(stack.template, 'Rules'), child(stack.resolution.root, 'Resources')].map((node) =>
    node ? JSON.stringify(toPlain(node)) : '',
  );
  const types = [
    ...fieldsOf(stack).values(),
    ...parametersOf(stack.template).map(({ type }) => type),
    ...(rules?.match(/AWS::\w+::[\w:]+/g) ?? []),
  ];
  return [
    ...types.flatMap((type) => (type === STACK_NAME ? EXPORTS : (listedAs(type)?.[1] ?? []))),
    ...SIGNS.flatMap(([sign, call]) => (sign.test(`${rules}${resources}`) ? call : [])),
  ];
}

const settingOf = ({ rendering }: RenderedStack, name: 'region' | 'account' | 'stackName'): string =>
  isWellFormed(name, rendering.recipe.environment[name]) ? rendering.recipe.environment[name] : '';

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].filter(Boolean).toSorted();

function needsOf(region: string, members: readonly RenderedStack[]): Needs {
  const all = members.flatMap(({ rendering }) => rendering.stacks.filter(({ inStackSet }) => !inStackSet));
  const open = members.flatMap(({ rendering, imports }) =>
    rendering.stacks
      .flatMap(({ resolution, inStackSet }) => (inStackSet ? [] : resolution.unknowns.map(({ key }) => key)))
      .filter((key) => !imports.some(({ from }) => from.key === key)),
  );
  const named = (kind: string): string[] => open.flatMap((key) => (key.startsWith(kind) ? key.slice(kind.length) : []));
  const stacks = distinct(members.map((member) => settingOf(member, 'stackName')));
  return {
    region,
    lists: distinct([
      ...all.flatMap(listsFor),
      named('import:').length > 0 ? EXPORTS : '',
      named('zones:').length > 0 ? 'ec2 describe-availability-zones' : '',
    ]),
    // Anything else is no key, and the AWS CLI would take it for an option or a file.
    keys: distinct(named('ssm:').filter((key) => /^[\w./][\w./:-]*$/.test(key) && !key.includes('://'))),
    described: distinct(named('output:').map((key) => key.split('/')[0] ?? '')).filter(
      (name) => isWellFormed('stackName', name) && !stacks.includes(name),
    ),
    stacks,
  };
}

export interface Script {
  readonly text: string;
  /** Those of IAM that it takes. */
  readonly actions: readonly string[];
  readonly warnings: readonly string[];
}

/** For the stacks of one environment. A text says why no one script can serve them. */
export async function script(session: Session, { project, selection }: Scope, shell: Shell): Promise<Script | string> {
  const members = await session.renderer.render(project, selection);
  const each = (name: 'region' | 'account'): string[] => distinct(members.map((member) => settingOf(member, name)));
  const [[account = '', ...others], [first = '', ...further]] = [each('account'), each('region')];
  if (others.length > 0) return `The stacks are in several accounts: ${each('account').join(', ')}.`;
  const environments: ProjectEnvironment[] = members.map(({ rendering }) => rendering.recipe.environment);
  const name = (environments[0]?.name ?? UNNAMED_ENVIRONMENT).replaceAll(/[^\w-]+/g, '-');
  const folder = environments.flatMap(({ facts = [] }) => facts).find((path) => !/\.json$|^-|:| /i.test(path));
  const order: Order = {
    account,
    folder: folder ?? (name === UNNAMED_ENVIRONMENT ? 'facts' : `facts/${name}`),
    regions: [first, ...further].map((region) =>
      needsOf(
        region,
        members.filter((member) => (settingOf(member, 'region') || first) === region),
      ),
    ),
  };
  const idsOf = (test: (member: RenderedStack) => boolean): string =>
    members
      .filter(test)
      .map(({ stack }) => stack)
      .join(', ');
  const unread = idsOf(({ rendering }) => !rendering.stack);
  const nameless = idsOf(
    (one) => !settingOf(one, 'stackName') && (members.length === 1 || isDeployment(one.rendering.recipe.environment)),
  );
  const warnings = [
    unread && `What ${unread} needs is left out, since its template cannot be read.`,
    nameless && `What is deployed of ${nameless} is not fetched, since it has no stack name.`,
    !account && 'No account is set, so the script takes that of whichever credentials it is run with.',
  ];
  return {
    text: factsScript(order, shell),
    actions: actionsOf(order),
    warnings: warnings.filter((one) => typeof one === 'string' && one !== '') as string[],
  };
}

/** The names of the files that are facts. Of each, its start is enough. */
export const among = (_: Session, files: readonly FactFile[]): string[] => factsAmong(files);

export interface Taken {
  readonly source: string;
  readonly facts: readonly Facts[];
  /** The script wrote them, so they are all that is needed. */
  readonly isWhole: boolean;
  /** The stacks that they hold for, in the environment in view. */
  readonly stacks: readonly string[];
  readonly problems: readonly Problem[];
}

export function read(_: Session, request: Request, files: readonly FactFile[]): Taken {
  const { environment } = recipeIn(request);
  const [{ name } = { name: '' }, ...others] = files;
  const source = others.length > 0 ? folderOf(name).slice(0, -1) || 'the opened files' : name;
  const { facts, findings } = readFacts(source, files);
  const fit = (place: Environment): boolean =>
    facts.some((one) => agree(one, place) && (one.region !== undefined || agree(environment, place)));
  const [first] = facts;
  const misfit = first && `They are of ${placeText(first)}, but the stack is in ${placeText(environment)}.`;
  const problems = [...findings, ...(misfit && !fit(environment) ? [error('facts-elsewhere', misfit)] : [])];
  return {
    source,
    facts,
    isWhole: files.some((file) => baseName(file.name) === FACTS_MARKER),
    stacks: request.project.stacks.flatMap(({ id, environments }) =>
      environments.some((one) => one.name === environment.name && fit(one)) ? id : [],
    ),
    problems: problems.map((finding) => locate(finding, source)),
  };
}

export interface Offered {
  readonly items: readonly FactItem[];
  readonly isVpc: boolean;
}

export interface FactsInView {
  readonly place: string;
  readonly region: string | undefined;
  readonly account: string | undefined;
  readonly taken: string | undefined;
  readonly contents: readonly string[];
  readonly failed: readonly string[];
  /** By field: what it can take. */
  readonly offered: Readonly<Record<string, Offered>>;
  /** By the key of an unknown. */
  readonly values: Readonly<Record<string, string>>;
}

function itemsFor(type: string, { lists, stacks }: Facts): readonly FactItem[] | undefined {
  if (type === STACK_NAME) {
    const exporting = lists.exports?.items.map(({ stack = '' }) => stack);
    const names = distinct([...(exporting ?? []), ...stacks.flatMap(({ name, isAbsent }) => (isAbsent ? [] : name))]);
    return names.length > 0 ? names.map((id) => ({ id })) : undefined;
  }
  const [kind] = listedAs(type) ?? [];
  const items = kind && lists[kind]?.items.map((item): FactItem => ({ ...item, tags: undefined }));
  if (type.includes('::Value<')) return items?.filter((item) => item.kind !== 'SecureString');
  if (kind !== 'groups' || !items) return items;
  const usual = lists.vpcs?.items.find((vpc) => vpc.kind === 'default')?.id;
  return type.includes('GroupName')
    ? items.flatMap((item) =>
        item.vpc === (usual ?? item.vpc) ? { ...item, id: item.groupName ?? '', name: item.id } : [],
      )
    : items.map((item) => ({ ...item, name: distinct([item.name ?? '', item.groupName ?? '']).join(', ') }));
}

/** A text says why no facts are in use. */
export async function inView(session: Session, request: Request): Promise<FactsInView | string> {
  const { stack, stacks } = await renderingOf(session, request);
  const account = stack?.account;
  if (!stack) return 'The facts are used once the template can be read.';
  if (!account) return 'The facts that this environment names are not here.';
  if (account.facts.source === '') return account.findings[0]?.message ?? '';
  const { facts } = account;
  const offered = [...fieldsOf(stack)].flatMap(([id, type]) => {
    const items = itemsFor(type, facts);
    return items ? [[id, { items, isVpc: listedAs(type)?.[0] === 'vpcs' }] as const] : [];
  });
  const values = stacks
    .flatMap(({ resolution }) => resolution.unknowns)
    .flatMap(({ key }) => (account.value(key)?.steps ?? []).map(({ detail }) => [key, detail] as const));
  return {
    place: placeText(facts),
    region: facts.region,
    account: facts.account,
    taken: facts.taken,
    contents: contentsOf(facts),
    failed: facts.failed,
    offered: Object.fromEntries(offered),
    values: Object.fromEntries(values),
  };
}
