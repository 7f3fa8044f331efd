import { stringify as printToml } from 'smol-toml';
import { fromPlain, own, type Json, type JsonObject } from '../../document/plain.ts';
import { printTree } from '../../document/print.ts';
import type { Field, Values } from '../model.ts';
import type { ExportFormat, ValueSet } from './model.ts';
import { samPairs } from './sam.ts';

/** A stack as it is handed to a deploy tool. */
export interface Deployment extends ValueSet {
  readonly templateFile: string;
  /** The parameters whose values may be written as numbers. */
  readonly numbers?: readonly string[];
}

export interface Chosen {
  readonly values: Values;
  /** `NoEcho` fields that were left out. */
  readonly withheld: readonly string[];
  readonly missing: readonly string[];
}

/** Defaults are written out, because `deploy` gives an omitted parameter its previous value instead. */
export function chooseValues(fields: readonly Field[], entered: Values, withSecrets: boolean): Chosen {
  const rows = fields.map((field) => ({ field, text: own(entered, field.id) ?? field.default }));
  const isWithheld = (field: Field): boolean => field.noEcho && !withSecrets;
  return {
    values: Object.fromEntries(
      rows.flatMap(({ field, text }) => (text === undefined || isWithheld(field) ? [] : [[field.id, text]])),
    ),
    withheld: fields.filter(isWithheld).map(({ id }) => id),
    missing: rows.filter(({ field, text }) => text === undefined && !isWithheld(field)).map(({ field }) => field.id),
  };
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
export const yaml = (value: JsonObject): string => printTree(fromPlain(value));
const ifAny = (key: string, map: Values | undefined): JsonObject =>
  map && Object.keys(map).length > 0 ? { [key]: map } : {};

export const assignments = (values: Values): string[] =>
  Object.entries(values).map(([key, value]) => `${key}=${value}`);

const WRITERS: Record<ExportFormat, (deployment: Deployment) => string> = {
  'aws-cli': ({ values }) =>
    json(Object.entries(values).map(([ParameterKey, ParameterValue]) => ({ ParameterKey, ParameterValue }))),
  deploy: ({ values }) => json(assignments(values)),
  codepipeline: ({ values, tags, stackPolicy }) =>
    json({ Parameters: values, ...ifAny('Tags', tags), StackPolicy: stackPolicy }),
  'git-sync': ({ values, tags, templateFile }) =>
    yaml({ 'template-file-path': templateFile, parameters: values, ...ifAny('tags', tags) }),
  rain: ({ values, tags }) => yaml({ Parameters: values, ...ifAny('Tags', tags) }),
  sam({ values, tags = {}, region, stackName }) {
    const parameters = {
      ...(stackName && { stack_name: stackName }),
      ...(region && { region }),
      parameter_overrides: samPairs(values),
      ...(Object.keys(tags).length > 0 && { tags: samPairs(tags) }),
    };
    return `${printToml({ version: 0.1, default: { deploy: { parameters } } }).trimEnd()}\n`;
  },
  proton({ values, name = 'default', numbers = [] }) {
    const typed = (id: string, text: string): Json =>
      numbers.includes(id) && /^-?[\d.]+$/.test(text) && String(Number(text)) === text ? Number(text) : text;
    const spec = Object.fromEntries(Object.entries(values).map(([id, text]) => [id, typed(id, text)]));
    return yaml({ proton: 'ServiceSpec', instances: [{ name, environment: name, spec }] });
  },
};

export const writeParameterFile = (format: ExportFormat, deployment: Deployment): string => WRITERS[format](deployment);

export const carriesTags = (format: ExportFormat): boolean => !['aws-cli', 'deploy', 'proton'].includes(format);
