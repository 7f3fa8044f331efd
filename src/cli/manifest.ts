import type { RJSFSchema } from '@rjsf/utils';
import { Ajv } from 'ajv';
import {
  CATALOG_VERSION,
  didYouMean,
  error,
  inputData,
  isError,
  keySpan,
  nodeAt,
  parseDocument,
  STACK_SETTINGS,
  type CatalogEntry,
  type SourceFile,
} from '../engine/index.ts';
import { InputError } from './report.ts';

export interface Manifest {
  readonly title?: string;
  readonly entries?: readonly (Partial<CatalogEntry> & Pick<CatalogEntry, 'template'>)[];
}

const text: RJSFSchema = { type: 'string' };
const texts: RJSFSchema = { type: 'object', additionalProperties: text };
const listOf = (items: RJSFSchema): RJSFSchema => ({ type: 'array', items });
const mapOf = (properties: Record<string, RJSFSchema>, ...required: string[]): RJSFSchema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const settings = Object.fromEntries(
  Object.entries(STACK_SETTINGS).map(([name, { pattern }]) => [name, { ...text, pattern: pattern.source }]),
);

const ENVIRONMENT = mapOf(
  { name: text, ...settings, values: texts, tags: texts, inputs: { type: 'object' }, params: text },
  'name',
);
const ENTRY = mapOf(
  {
    id: { ...text, pattern: '^[\\w./-]+$' },
    title: text,
    description: text,
    template: text,
    patches: listOf(text),
    files: listOf(text),
    environments: listOf(ENVIRONMENT),
    editor: { type: 'boolean' },
    baseline: { enum: ['published'] },
  },
  'template',
);
const MANIFEST = mapOf({ version: { enum: [CATALOG_VERSION] }, title: text, entries: listOf(ENTRY) });

export function readManifest(file: SourceFile): Manifest {
  const { root, findings } = parseDocument(file);
  if (findings.some(isError)) throw new InputError(findings, file.name);
  const data = root ? inputData(root, MANIFEST) : {};
  const validate = new Ajv({ allErrors: true, verbose: true }).compile<Manifest>(MANIFEST);
  if (validate(data)) return data;
  const faults = (validate.errors ?? []).map(({ instancePath, message, params, parentSchema }) => {
    const path = instancePath
      .split('/')
      .slice(1)
      .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    const [node, stranger] = [nodeAt(root, path), params['additionalProperty'] as string | undefined];
    const subject = path.join('.') || 'The manifest';
    if (stranger === undefined) return error('catalog', `${subject} ${message}.`, node?.source);
    const hint = didYouMean(stranger, Object.keys((parentSchema as RJSFSchema).properties ?? {}));
    return error('catalog', `${subject} has the unknown key "${stranger}".${hint}`, keySpan(node, stranger));
  });
  throw new InputError(faults, file.name);
}
