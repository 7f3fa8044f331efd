import type { Json, JsonObject } from '../document/tree/plain.ts';
import type { Place } from '../findings/problem.ts';
import type { Project, Selection } from './project.ts';

/** What the user entered, by logical id. Each value is one string, lists included; an absent one takes its default. */
export type Values = Readonly<Record<string, string>>;

export interface StackInputs {
  readonly values: Values;
  /** The parameters that keep their deployed value. Without an entry in `values` one is unknown, and never its default. */
  readonly previous?: readonly string[] | undefined;
  /** The unknown parameters that are taken to equal no text. Only the check of a form's choices has any. */
  readonly unlike?: readonly string[] | undefined;
  /**
   * The parameters that a tool fills in as it deploys, each with where from. They are unknown too, unless that is
   * `output:stack/Key` of another stack of the project. Among the inputs in force, they are in `previous` as well.
   */
  readonly deferred?: Values | undefined;
  readonly region: string;
  /** Empty when unknown. */
  readonly account: string;
  /** Empty when unknown. */
  readonly stackName: string;
  /** What the user assumes for values that only AWS knows, by `Unknown.key`. */
  readonly assumed: Values;
}

export interface Environment extends StackInputs {
  readonly name: string;
  /** What the user entered for a source's own fields: a Jinja context, or ytt data values. */
  readonly inputs: JsonObject;
  /** The stack's tags and policy, kept from an imported file for the next export. */
  readonly tags?: Values | undefined;
  readonly stackPolicy?: Json | undefined;
  /** The parameters that keep the value they are deployed with: `UsePreviousValue`. */
  readonly previous?: readonly string[] | undefined;
  /** The secrets that were given a value which stayed in some tab's memory. None of them falls back to its default. */
  readonly withheld?: readonly string[] | undefined;
  /** By parameter: where its value was written, in a parameter file or in the project file. */
  readonly origins?: Readonly<Record<string, Place>> | undefined;
}

export interface ProjectEnvironment extends Environment {
  /** The parameter files that its values were read from, lowest first. They are not among the project's files. */
  readonly params?: readonly string[] | undefined;
  /** The sources, among the project's `facts`, that tell of its account. */
  readonly facts?: readonly string[] | undefined;
  /** For one that a catalog entry does not have: the entry's environment that it was made from, whose locked values it has. */
  readonly follows?: string | undefined;
  /** A call of the command gave it a file or a flag of values. */
  readonly isGivenValues?: boolean | undefined;
}

/** `texts` are by name, `data` is any map, and a `whole` is never merged in part. */
export type KeyShape = 'text' | 'names' | 'texts' | 'data' | 'whole';

/**
 * How far a key goes: into project files and catalogs, also in links and zips (`shared`), or only into this browser's
 * storage. One that may hold a secret needs a rule of its own in workspace/outbound.ts.
 */
type Key = readonly [shape: KeyShape, reach: 'written' | 'shared' | 'stored', inSchema?: string];

/** Reading, writing, publishing, storing and merging all go by this. */
const ENVIRONMENT_KEYS = {
  name: ['text', 'written'],
  follows: ['text', 'written', "The catalog entry's environment whose locked values it has."],
  region: ['text', 'written'],
  account: ['text', 'written'],
  stackName: ['text', 'written'],
  values: ['texts', 'written'],
  previous: ['names', 'written', 'Parameters that keep the value they are deployed with.'],
  deferred: [
    'texts',
    'written',
    'Parameters that a tool fills in as it deploys, each with where from, such as "output:stack/Key".',
  ],
  assumed: ['texts', 'written', 'Values that only AWS knows, such as "import:Name" or "ssm:/key".'],
  inputs: ['data', 'written', 'The inputs of a Proton or ytt template.'],
  tags: ['texts', 'written', "The stack's tags."],
  stackPolicy: ['whole', 'written', "The stack's policy. The forecast holds an update to it."],
  withheld: ['names', 'shared'],
  params: ['whole', 'shared'],
  facts: ['names', 'stored'],
  origins: ['whole', 'stored'],
  unlike: ['whole', 'stored'],
  isGivenValues: ['whole', 'stored'],
} as const satisfies Record<keyof ProjectEnvironment, Key>;

type Keys = typeof ENVIRONMENT_KEYS;
export type WrittenKey = { [Name in keyof Keys]: Keys[Name][1] extends 'written' ? Name : never }[keyof Keys];

export const byEnvironmentKey = <Value>(valueOf: (...key: Key) => Value) =>
  Object.fromEntries(Object.entries<Key>(ENVIRONMENT_KEYS).map(([name, key]) => [name, valueOf(...key)])) as Record<
    keyof Keys,
    Value
  >;

export const WRITTEN_KEYS = Object.keys(ENVIRONMENT_KEYS).filter(
  (name): name is WrittenKey => ENVIRONMENT_KEYS[name as keyof Keys][1] === 'written',
);

/** Those of its keys that a project file has. */
export const writtenPart = <Given extends Partial<Record<WrittenKey, unknown>>>(given: Given) =>
  Object.fromEntries(WRITTEN_KEYS.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]]))) as Pick<
    Given,
    WrittenKey
  >;

/** Exactly the one that is named, if the project has it. */
export const environmentAt = ({ stacks }: Project, at: Partial<Selection>): ProjectEnvironment | undefined =>
  stacks.find(({ id }) => id === at.stack)?.environments.find(({ name }) => name === at.environment);

/** Changes each environment of each stack. */
export const withEnvironments = (
  project: Project,
  change: (environment: ProjectEnvironment, stack: string) => ProjectEnvironment,
): Project => ({
  ...project,
  stacks: project.stacks.map((stack) => ({
    ...stack,
    environments: stack.environments.map((one) => change(one, stack.id)),
  })),
});
