// What differs between two versions of a project, in the terms of its project file.
import { own } from '../document/tree/plain.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { identityOfAcceptance, type Acceptance } from '../model/acceptance.ts';
import { environmentAt, WRITTEN_KEYS } from '../model/environment.ts';
import type { Project, ProjectStack } from '../model/project.ts';

const STACK_SETTINGS = [
  'template',
  'patches',
  'policies',
  'mapping',
  'children',
  'expand',
  'record',
  'source',
  'locked',
  'hidden',
] as const satisfies readonly (keyof ProjectStack)[];
const ENVIRONMENT_SETTINGS = WRITTEN_KEYS.filter((key) => key !== 'name' && key !== 'values');

/** Without a `key`, the whole stack or environment comes or goes. */
export type ProjectChange =
  | { readonly kind: 'stack'; readonly stack: string; readonly key?: (typeof STACK_SETTINGS)[number] }
  | {
      readonly kind: 'environment';
      readonly stack: string;
      readonly environment: string;
      readonly key?: (typeof ENVIRONMENT_SETTINGS)[number];
    }
  | { readonly kind: 'value'; readonly stack: string; readonly environment: string; readonly key: string };

export const stackAt = ({ stacks }: Project, change: ProjectChange): ProjectStack | undefined =>
  stacks.find(({ id }) => id === change.stack);

export const saysNothing = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** Equal for two projects that agree on the thing. */
export function stateOf(project: Project, change: ProjectChange): string | undefined {
  const [stack, environment] = [stackAt(project, change), environmentAt(project, change)];
  if (change.kind === 'value') return own(environment?.values ?? {}, change.key);
  const value =
    change.kind === 'stack'
      ? stack && (change.key ? stack[change.key] : true)
      : environment && (change.key ? environment[change.key] : true);
  return saysNothing(value) ? undefined : JSON.stringify(value);
}

const namesIn = (...lists: readonly (readonly string[] | undefined)[]): string[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

export function changesBetween(from: Project, to: Project): ProjectChange[] {
  const differs = (change: ProjectChange): boolean => stateOf(from, change) !== stateOf(to, change);
  const orElse = (whole: ProjectChange, parts: () => ProjectChange[]) => (differs(whole) ? [whole] : parts());
  const both = <Part>(pick: (project: Project) => Part): Part[] => [from, to].map(pick);
  function inEnvironment(stack: string, environment: string): ProjectChange[] {
    const whole = { kind: 'environment', stack, environment } as const;
    const ids = namesIn(...both((project) => Object.keys(environmentAt(project, whole)?.values ?? {})));
    return orElse(whole, () =>
      [
        ...ENVIRONMENT_SETTINGS.map((key) => ({ ...whole, key })),
        ...ids.map((key) => ({ ...whole, kind: 'value', key }) as const),
      ].filter(differs),
    );
  }
  return namesIn(...both(({ stacks }) => stacks.map(({ id }) => id))).flatMap((stack) => {
    const whole = { kind: 'stack', stack } as const;
    const names = namesIn(...both((project) => stackAt(project, whole)?.environments.map(({ name }) => name)));
    return orElse(whole, () => [
      ...STACK_SETTINGS.map((key) => ({ ...whole, key })).filter(differs),
      ...names.flatMap((name) => inEnvironment(stack, name)),
    ]);
  });
}

/** A file that leaves a project stays where it is on disk, so only new and edited ones count. */
export function changedFiles(from: Project, to: Project): SourceFile[] {
  const texts = new Map(from.files.map(({ name, text }) => [name, text]));
  return to.files.filter(({ name, text }) => texts.get(name) !== text);
}

function onlyIn({ accept = [] }: Project, other: Project): Acceptance[] {
  const others = new Set(other.accept?.map(identityOfAcceptance));
  return accept.filter((item) => !others.has(identityOfAcceptance(item)));
}

export const changedAcceptances = (from: Project, to: Project): Record<'added' | 'removed', Acceptance[]> => ({
  added: onlyIn(to, from),
  removed: onlyIn(from, to),
});

export const changeLabel = (change: ProjectChange): string =>
  [change.stack, change.kind === 'stack' ? undefined : change.environment, change.key].filter(Boolean).join(' / ');
