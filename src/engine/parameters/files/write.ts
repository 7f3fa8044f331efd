import { mapValues } from '../../base/records.ts';
import { fromPlain, type Json, type JsonObject } from '../../document/tree/plain.ts';
import { printTree } from '../../document/print/print.ts';
import type { Values } from '../../model/environment.ts';
import type { ExportFormat, ValueSet } from './model.ts';
import { samOverrides, samTags } from './sam-pairs.ts';
import { tomlText } from './toml.ts';

/** A stack as it is handed to a deploy tool. */
export interface Deployment extends ValueSet {
  readonly templateFile: string;
  /** The parameters whose values may be written as numbers. */
  readonly numbers?: readonly string[];
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
export const yaml = (value: JsonObject): string => printTree(fromPlain(value));
const ifAny = (key: string, map: Values | undefined): JsonObject =>
  map && Object.keys(map).length > 0 ? { [key]: map } : {};

export const assignments = (values: Values): string[] =>
  Object.entries(values).map(([key, value]) => `${key}=${value}`);

const WRITERS: Record<ExportFormat, (deployment: Deployment) => string> = {
  'aws-cli': ({ values, previous = [] }) =>
    json([
      ...Object.entries(values).map(([ParameterKey, ParameterValue]) => ({ ParameterKey, ParameterValue })),
      ...previous.map((ParameterKey) => ({ ParameterKey, UsePreviousValue: true })),
    ]),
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
      // SAM refuses an empty string of overrides.
      ...(Object.keys(values).length > 0 && { parameter_overrides: samOverrides(values).setting }),
      ...(Object.keys(tags).length > 0 && { tags: samTags(tags).setting }),
    };
    const lines = Object.entries(parameters).map(([key, value]) => `${key} = ${tomlText(fromPlain(value))}\n`);
    return `version = 0.1\n\n[default.deploy.parameters]\n${lines.join('')}`;
  },
  proton({ values, name = 'default', numbers = [] }) {
    const typed = (text: string, id: string): Json =>
      numbers.includes(id) && /^-?[\d.]+$/.test(text) && String(Number(text)) === text ? Number(text) : text;
    const spec = mapValues(values, typed);
    return yaml({ proton: 'ServiceSpec', instances: [{ name, environment: name, spec }] });
  },
};

export const writeParameterFile = (format: ExportFormat, deployment: Deployment): string => WRITERS[format](deployment);
