// A workspace as ordinary files, which the command line takes as they are.
import { strToU8, zipSync } from 'fflate';
import { isJsonObject, type Json, type JsonObject } from '../engine/document/plain.ts';
import type { SourceFile } from '../engine/document/tree.ts';
import { freeName, safeFileName, safePath } from '../engine/project/file-names.ts';
import type { Environment } from '../engine/sources/model.ts';
import { fromSaved, toSaved } from './format.ts';
import { newId, type Workspace } from './model.ts';

const ZIP_INDEX = 'cfn-tailor.json';

export const zipOf = (files: readonly SourceFile[]): Uint8Array<ArrayBuffer> =>
  new Uint8Array(zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)]))));

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const ifAny = (value: object | undefined): object | undefined =>
  value && Object.keys(value).length > 0 ? value : undefined;

/** A template configuration, which `aws cloudformation deploy` reads too, with keys of our own beside its `Parameters`. */
const environmentFile = ({
  values,
  tags,
  stackPolicy,
  region,
  account,
  stackName,
  assumed,
  inputs,
}: Environment): string =>
  json({
    Parameters: values,
    Tags: ifAny(tags),
    StackPolicy: stackPolicy,
    Region: region,
    Account: account || undefined,
    StackName: stackName || undefined,
    Assumed: ifAny(assumed),
    Inputs: ifAny(inputs),
  });

export function workspaceFiles(given: Workspace): SourceFile[] {
  const { version, workspace } = toSaved({ ...given, origin: undefined });
  const files: SourceFile[] = [];
  function add({ name, text }: SourceFile): string {
    const path = freeName(safePath(name), [ZIP_INDEX, ...files.map((file) => file.name)]);
    files.push({ name: path, text });
    return path;
  }
  const index = {
    ...workspace,
    id: undefined,
    template: add(workspace.template),
    patches: workspace.patches.map(add),
    extras: workspace.extras.map(add),
    environments: workspace.environments.map((one) => ({
      name: one.name,
      file: add({ name: `environments/${safeFileName(one.name)}.json`, text: environmentFile(one) }),
    })),
  };
  return [...files, { name: ZIP_INDEX, text: json({ version, workspace: index }) }];
}

function objectIn({ name, text }: SourceFile): JsonObject {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : {};
  } catch {
    throw new Error(`${name} is not valid JSON.`);
  }
}

const asTexts = (map: Json | undefined): JsonObject =>
  Object.fromEntries(
    Object.entries(isJsonObject(map) ? map : {}).map(([key, value]) => [
      key,
      typeof value === 'object' ? value : String(value),
    ]),
  );

/** Nothing if the files are not a workspace's. Throws if they are, but cannot be read. */
export function workspaceFrom(files: readonly SourceFile[]): Workspace | undefined {
  const indexFile = files.find(({ name }) => name === ZIP_INDEX || name.endsWith(`/${ZIP_INDEX}`));
  if (!indexFile) return undefined;
  const folder = indexFile.name.slice(0, -ZIP_INDEX.length);
  const { version = null, workspace } = objectIn(indexFile);
  const index = isJsonObject(workspace) ? workspace : {};
  function fileAt(name: Json | undefined): SourceFile {
    const text = typeof name === 'string' ? files.find((file) => file.name === folder + name)?.text : undefined;
    if (typeof name !== 'string' || text === undefined)
      throw new Error(`${ZIP_INDEX} names ${JSON.stringify(name)}, which is missing.`);
    return { name, text };
  }
  const listAt = (key: string): Json[] => (Array.isArray(index[key]) ? index[key] : []);
  const environments = listAt('environments')
    .filter(isJsonObject)
    .map(({ name, file }) => {
      const {
        Parameters,
        Tags,
        StackPolicy,
        Region = 'us-east-1',
        Account = '',
        StackName = '',
        Assumed,
        Inputs = {},
      } = objectIn(fileAt(file));
      const place = { region: Region, account: Account, stackName: StackName };
      return {
        name,
        ...place,
        values: asTexts(Parameters),
        assumed: asTexts(Assumed),
        inputs: Inputs,
        ...(Tags && { tags: asTexts(Tags) }),
        ...(StackPolicy && { stackPolicy: StackPolicy }),
      };
    });
  const texts = {
    template: fileAt(index['template']),
    patches: listAt('patches').map(fileAt),
    extras: listAt('extras').map(fileAt),
  };
  return fromSaved({ version, workspace: { ...index, ...texts, environments, id: newId() } });
}
