// A workspace as it leaves memory: for storage, a link or a zip.
import { Ajv, type ValidateFunction } from 'ajv';
import { isJsonObject, own, type JsonObject } from '../engine/document/plain.ts';
import { withoutPaths } from '../engine/sources/inputs.ts';
import type { Environment } from '../engine/sources/model.ts';
import type { Secrecy, Workspace } from './model.ts';

const FORMAT_VERSION = 1;

export interface Saved {
  readonly version: number;
  readonly workspace: Workspace;
}

/** `MIGRATIONS[n]` turns a workspace of version n + 1 into one of version n + 2. */
const MIGRATIONS: readonly ((workspace: JsonObject) => JsonObject)[] = [];

/** The only way out of memory, and so the one place where `NoEcho` values are held back. */
export function toSaved(workspace: Workspace): Saved {
  const { baseline, secretInputs } = workspace;
  const safe =
    (secrecy: Secrecy) =>
    (environment: Environment): Environment => ({
      ...environment,
      values: Object.fromEntries(
        Object.entries(environment.values).filter(
          ([id]) => own(secrecy, id) === 'public' && own(workspace.secrecy, id) !== 'secret',
        ),
      ),
      inputs: secretInputs ? withoutPaths(environment.inputs, secretInputs) : {},
    });
  const project = baseline.kind === 'pinned' && {
    ...baseline.project,
    environment: safe(baseline.secrecy)(baseline.project.environment),
    environments: baseline.project.environments?.map(safe(baseline.secrecy)) ?? [],
  };
  const environments = workspace.environments.map(safe(workspace.secrecy));
  return {
    version: FORMAT_VERSION,
    workspace: { ...workspace, environments, baseline: project ? { ...baseline, project } : baseline },
  };
}

const text = { type: 'string' };
const flag = { type: 'boolean' };
const listOf = (items: object, minItems = 0): object => ({ type: 'array', items, minItems });
const mapOf = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
const texts = { type: 'object', additionalProperties: text };
const file = mapOf({ name: text, text });
const files = { template: file, patches: listOf(file), extras: listOf(file) };
const environment = mapOf(
  {
    name: text,
    region: text,
    account: text,
    stackName: text,
    values: texts,
    assumed: texts,
    inputs: { type: 'object' },
  },
  { tags: texts },
);
const kind = (name: string): object => ({ const: name });

const WORKSPACE = mapOf(
  {
    ...files,
    id: text,
    name: text,
    environments: listOf(environment, 1),
    activeEnvironment: text,
    record: flag,
    children: texts,
    formOnly: flag,
    secrecy: texts,
    baseline: {
      anyOf: [
        mapOf({ kind: kind('unpatched') }),
        mapOf({ kind: kind('environment'), name: text }),
        mapOf({
          kind: kind('pinned'),
          label: text,
          secrecy: texts,
          project: mapOf({ ...files, environment, record: flag }, { environments: listOf(environment) }),
        }),
      ],
    },
  },
  {
    secretInputs: listOf(text),
    origin: mapOf({ entry: text, published: mapOf({ ...files, environments: listOf(environment) }) }),
  },
);

let validate: ValidateFunction<Workspace> | undefined;

/** Throws, with the reason, for what is damaged or comes from a newer release. */
export function fromSaved(saved: unknown): Workspace {
  const { version, workspace } = isJsonObject(saved) ? saved : {};
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw new Error('It was made by a newer version of cfn-tailor. Reload the page, or update it.');
  const current =
    typeof version === 'number' &&
    version >= 1 &&
    isJsonObject(workspace) &&
    MIGRATIONS.slice(version - 1).reduce((old, migrate) => migrate(old), workspace);
  validate ??= new Ajv({ meta: false, validateSchema: false }).compile<Workspace>(WORKSPACE);
  if (!validate(current)) throw new Error('It is damaged.');
  return current;
}
