import type { SourceFile } from '../engine/document/tree.ts';
import { DEFAULT_ENVIRONMENT, type Recipe } from '../engine/project/recipe.ts';
import type { Environment } from '../engine/sources/model.ts';

/**
 * What a template has said about each field. Only the value of a `public` field may leave memory,
 * so a value that arrives before its template was read is safe too.
 */
export type Secrecy = Readonly<Record<string, 'public' | 'secret'>>;

/** What the update forecast compares with. */
export type Baseline =
  | { readonly kind: 'unpatched' }
  | { readonly kind: 'environment'; readonly name: string }
  /** A pinned state, or what is deployed. */
  | {
      readonly kind: 'pinned';
      readonly label: string;
      readonly project: Recipe;
      /** What its own template says, which may not be what the workspace's does. */
      readonly secrecy: Secrecy;
    };

/** The files and values of a catalog entry. */
export type Published = Pick<Workspace, 'template' | 'patches' | 'extras' | 'environments'>;

/** The user's work. Plain data: it is stored, linked to and zipped. */
export interface Workspace {
  readonly id: string;
  readonly name: string;
  readonly template: SourceFile;
  readonly patches: readonly SourceFile[];
  readonly extras: readonly SourceFile[];
  /** Never empty; names are unique. */
  readonly environments: readonly Environment[];
  readonly activeEnvironment: string;
  readonly record: boolean;
  readonly baseline: Baseline;
  /** Nested stacks matched by hand: the name of a file in `extras`, by the path of the stack's logical id. */
  readonly children: Readonly<Record<string, string>>;
  /** Hides the editor, for people who only fill in the form. */
  readonly formOnly: boolean;
  readonly secrecy: Secrecy;
  /** The dotted paths of the source inputs that feed a `NoEcho` parameter. Absent until the source has been read. */
  readonly secretInputs?: readonly string[] | undefined;
  /** The catalog entry that this began as. Its copy tells the user's changes from the team's. */
  readonly origin?: { readonly entry: string; readonly published: Published } | undefined;
}

/** Every workspace has a patch file to write in. */
export const PATCH_FILE_NAME = 'patches.yaml';

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join('');

export const newWorkspace = (template: SourceFile, rest: Partial<Workspace> = {}): Workspace => ({
  id: newId(),
  name: template.name,
  template,
  patches: [{ name: PATCH_FILE_NAME, text: '' }],
  extras: [],
  environments: [DEFAULT_ENVIRONMENT],
  activeEnvironment: DEFAULT_ENVIRONMENT.name,
  record: false,
  baseline: { kind: 'unpatched' },
  children: {},
  formOnly: false,
  secrecy: {},
  ...rest,
});

export const environmentOf = (workspace: Workspace, name = workspace.activeEnvironment): Environment =>
  workspace.environments.find((environment) => environment.name === name) ??
  workspace.environments[0] ??
  DEFAULT_ENVIRONMENT;

export function recipeOf(workspace: Workspace, environmentName?: string): Recipe {
  const { template, patches, extras, environments, record } = workspace;
  return { template, patches, extras, environments, record, environment: environmentOf(workspace, environmentName) };
}

/** What only the baseline knows of AWS, such as a stored value, holds for the new version too. */
export function targetOf(workspace: Workspace): Recipe {
  const project = recipeOf(workspace);
  return {
    ...project,
    environment: {
      ...project.environment,
      assumed: { ...baselineOf(workspace).environment.assumed, ...project.environment.assumed },
    },
  };
}

export function baselineOf(workspace: Workspace): Recipe {
  const { baseline } = workspace;
  if (baseline.kind === 'unpatched') return { ...recipeOf(workspace), patches: [], record: false };
  const project = baseline.kind === 'pinned' ? baseline.project : recipeOf(workspace, baseline.name);
  // An update moves no stack to another region, account or name, so both sides have the present ones.
  const { region, account, stackName, assumed } = environmentOf(workspace);
  const { environment } = project;
  return {
    ...project,
    environment: { ...environment, region, account, stackName, assumed: { ...assumed, ...environment.assumed } },
  };
}

export const secrecyOf = (fields: readonly { readonly id: string; readonly noEcho: boolean }[]): Secrecy =>
  Object.fromEntries(fields.map(({ id, noEcho }) => [id, noEcho ? 'secret' : 'public']));
