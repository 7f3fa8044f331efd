// Takes values from a file into environments, whatever the kind of source.
import { mapValues, picked } from '../base/records.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { placeOf, spanIn } from '../findings/locate.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { parsedOnce } from '../document/parse/parsed-once.ts';
import { toPlain, type Json, type JsonObject } from '../document/tree/plain.ts';
import { error, isError, type Finding, type Place } from '../findings/problem.ts';
import { child, entriesOf, type Node, type SourceFile } from '../document/tree/tree.ts';
import { isMask, type ValueSet } from '../parameters/files/model.ts';
import { parseValues } from '../parameters/files/parse-values.ts';
import { formatOf, isSpec } from '../parameters/files/format.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Values } from '../model/environment.ts';
import { SETTING_NAMES, STACK_SETTINGS } from '../parameters/stack-settings.ts';
import { SourceExpander } from '../sources/expand.ts';
import { inputData } from '../sources/input-data.ts';
import { objectIn, overlaid, schemaAt, typed, withValueAt } from '../sources/inputs.ts';
import type { SourceForm, SourceInput } from '../sources/model.ts';
import type { Environment } from '../model/environment.ts';
import { isContext, NAMESPACES } from '../sources/signs.ts';

export interface ImportedSet extends ValueSet {
  readonly inputs?: JsonObject;
  readonly deferred?: Values | undefined;
}

export interface Imported {
  readonly sets: readonly ImportedSet[];
  readonly findings: readonly Finding[];
}

export const sourceFormOf = async (input: SourceInput): Promise<SourceForm | undefined> =>
  (await new SourceExpander().expand(input)).form;

function inputValue(text: string, form: SourceForm, path: readonly string[]): Json {
  const schema = schemaAt(form.schema, path);
  const root =
    schema?.type === 'array' || schema?.type === 'object' ? parseDocument({ name: '', text }).root : undefined;
  return root ? inputData(root, schema) : typed(text, schema);
}

const isInput = (form: SourceForm, path: readonly string[]): boolean =>
  schemaAt(form.schema, path) !== undefined || (form.kind !== 'ytt' && NAMESPACES.includes(path[0] ?? ''));

/** Moves the values that are named by a dotted path, such as `environment.outputs.VpcId`, to the source's inputs. */
export function sortValues(
  values: Values,
  form: SourceForm | undefined,
  inputs: JsonObject = {},
): Required<Pick<ImportedSet, 'values' | 'inputs'>> {
  const rest = Object.entries(values).filter(([name, text]) => {
    const path = name.split('.');
    if (!form || !isInput(form, path)) return true;
    inputs = withValueAt(inputs, path, inputValue(text, form, path));
    return false;
  });
  return { values: Object.fromEntries(rest), inputs };
}

/** A source's inputs as a tree. A key beside them is a parameter's. */
async function nestedSets(root: Node, form: SourceForm, findings: Finding[]): Promise<Imported> {
  const [{ Collector }, { unusedKeys }] = await Promise.all([
    import('../parameters/files/collector.ts'),
    import('../parameters/files/unused.ts'),
  ]);
  const isValue = (key: string): boolean => !isInput(form, [key]) && child(root, key)?.kind === 'scalar';
  const used = [...entriesOf(root).keys()].filter((key) => isInput(form, [key]) || isValue(key));
  findings.push(...unusedKeys(root, used));
  const inputs = picked(objectIn(inputData(root, form.schema)), (key) => isInput(form, [key]));
  const set = { ...new Collector(findings).addMap(root, isValue).set(), inputs };
  return { sets: findings.some(isError) ? [] : [set], findings };
}

type PatchedInput = SourceInput & { readonly patches?: readonly SourceFile[] };

export async function declaredIn(input: SourceInput) {
  const { template = input.template } = await new SourceExpander().expand(input);
  return parametersOf(parsedOnce(template).root);
}

const othersMention = ({ patches = [], extras }: PatchedInput, word: string): boolean =>
  [...patches, ...extras].some(({ text }) => text.includes(word));

/** A key that is no parameter, and may be the rest of a secret before it, is told by its place and never by its name. */
export async function brokenSecrets(input: PatchedInput, { runOns, spans }: ValueSet): Promise<Finding[]> {
  if (!runOns) return [];
  const declared = new Map((await declaredIn(input)).map(({ id, noEcho }) => [id, noEcho]));
  const isSecret = (id: string): boolean => declared.get(id) ?? false;
  const isMeant = (key: string): boolean =>
    declared.has(key) ||
    othersMention(input, `${key}:`) ||
    othersMention(input, `.${key}`) ||
    (key.length > 4 && nearest(key, declared.keys()) !== undefined);
  return [...runOns]
    .filter(([key, before]) => isSecret(before) && !isMeant(key))
    .map(([key, before]) => {
      const message = `This names no parameter, and may be the rest of ${excerpt(before)} (NoEcho). Put that value in quotes.`;
      return error('parameter-file', message, spans?.get(key));
    });
}

export async function importValues(input: PatchedInput, file: SourceFile): Promise<Imported> {
  const form = await sourceFormOf(input);
  const { root, findings = [] } = form && formatOf(file.text) === 'yaml' ? parseValues(file) : {};
  if (findings.some(isError)) return { sets: [], findings };
  if (form && root && form.kind !== 'ytt' && isSpec(root)) {
    const [{ readBundle }, { readSpec }, { unusedSpecKeys }] = await Promise.all([
      import('../sources/proton/bundle.ts'),
      import('../sources/proton/spec.ts'),
      import('../parameters/files/unused.ts'),
    ]);
    const bundle = readBundle(input);
    const sets = readSpec(bundle, root).map((set) => ({ ...set, values: {} }));
    const isForEnvironment = sets.some(({ name, inputs }) => !name && 'environment' in inputs);
    const isMismatch =
      bundle.declared[bundle.role] &&
      isForEnvironment !== (bundle.role === 'environment') &&
      sets.some(({ inputs }) => Object.keys(inputs).length > 0);
    const message = `This spec is for ${isForEnvironment ? 'an environment, but the bundle is a service' : 'a service, but the bundle is an environment'}.`;
    return isMismatch
      ? { sets: [], findings: [error('parameter-file', message, spanIn(file))] }
      : { sets, findings: [...findings, ...unusedSpecKeys(root)] };
  }
  const isNested =
    root?.kind === 'map' &&
    [...root.entries].some(([key, value]) => value.kind !== 'scalar' && schemaAt(form?.schema, [key]));
  if (form && root && (isNested || (form.kind !== 'ytt' && isContext(root))))
    return nestedSets(root, form, [...findings]);
  const read = (await import('../parameters/files/read.ts')).readParameterFile(file);
  const broken = (await Promise.all(read.sets.map((set) => brokenSecrets(input, set)))).flat();
  if (broken.length > 0) return { sets: [], findings: broken };
  // An environment file from a workspace's zip has the inputs beside the parameters.
  const inputs = child(root, 'Inputs');
  return {
    ...read,
    sets: read.sets.map((set) => ({ ...set, ...sortValues(set.values, form, objectIn(inputs && toPlain(inputs))) })),
  };
}

/** What a set gives takes its place in the set's file, or loses the place that it had. */
function originsWith({ origins = {} }: Environment, set: ImportedSet): Record<string, Place> {
  const settings = SETTING_NAMES.flatMap((name) => (set[name] ? STACK_SETTINGS[name].id : []));
  const given = new Set([...Object.keys({ ...set.values, ...set.deferred }), ...(set.previous ?? []), ...settings]);
  return Object.fromEntries([
    ...Object.entries(origins).filter(([id]) => !given.has(id)),
    ...Array.from(set.spans ?? []).flatMap(([id, span]) =>
      span && given.has(id) ? [[id, placeOf(span)] as const] : [],
    ),
  ]);
}

/** Values and tags are laid over those there, key by key. A value takes a parameter off `previous`, and `UsePreviousValue` takes its value away: the later word counts. */
export function withImported<Target extends Environment>(environment: Target, set: ImportedSet): Target {
  const tags = set.tags && Object.keys(set.tags).length > 0 ? { ...environment.tags, ...set.tags } : environment.tags;
  const stackPolicy = set.stackPolicy ?? environment.stackPolicy;
  const origins = originsWith(environment, set);
  const kept = new Set(set.previous);
  const previous = [...new Set([...(environment.previous ?? []), ...kept])].filter(
    (id) => !Object.hasOwn(set.values, id),
  );
  const deferred = Object.entries({ ...environment.deferred, ...set.deferred }).filter(
    ([id]) => !kept.has(id) && !Object.hasOwn(set.values, id),
  );
  const isTaken = (id: string): boolean => kept.has(id) || Object.hasOwn(set.deferred ?? {}, id);
  return {
    ...environment,
    ...((environment.deferred ?? deferred.length > 0) && { deferred: Object.fromEntries(deferred) }),
    values: { ...picked(environment.values, (id) => !isTaken(id)), ...set.values },
    assumed: { ...environment.assumed, ...set.assumed },
    inputs: overlaid(environment.inputs, set.inputs ?? {}),
    region: set.region || environment.region,
    account: set.account || environment.account,
    stackName: set.stackName || environment.stackName,
    ...((environment.previous ?? previous.length > 0) && { previous }),
    ...((environment.origins ?? Object.keys(origins).length > 0) && { origins }),
    ...(tags && { tags }),
    ...(stackPolicy !== undefined && { stackPolicy }),
  };
}

/** Stars are what AWS shows for a `NoEcho` value, so it stays as deployed. For any other parameter they are a value. */
export function unmasked<Set extends ValueSet>(
  set: Set,
  parameters: readonly { readonly id: string; readonly noEcho: boolean }[],
): Set {
  const isSecret = (id: string): boolean => parameters.some((parameter) => parameter.id === id && parameter.noEcho);
  const masked = Object.keys(picked(set.values, (id, text) => isMask(text) && isSecret(id)));
  if (masked.length === 0) return set;
  const values = picked(set.values, (id) => !masked.includes(id));
  return { ...set, values, previous: [...(set.previous ?? []), ...masked] };
}

/** A set without what `isWanted` refuses. */
export const narrowed = (set: ImportedSet, isWanted: (id: string) => boolean): ImportedSet => ({
  ...set,
  values: picked(set.values, isWanted),
  previous: set.previous?.filter(isWanted),
});

/** Defers each value for which `fillerOf` says what fills it in. */
export function withDeferred(set: ImportedSet, fillerOf: (text: string) => string | undefined): ImportedSet {
  const fillers = mapValues(set.values, (text) => fillerOf(text) ?? '');
  const values = picked(set.values, (id) => !fillers[id]);
  return { ...set, values, deferred: { ...set.deferred, ...picked(fillers, (_, filler) => filler) } };
}

/** taskcat and Control Tower fill these in as they deploy. The text around one is left out: it may be secret. */
const TOOL_VALUE = /\$\[(?:taskcat|alfred)_[^\]]*\]/i;

/** `unmasked`, before any patch has run. Where a patch speaks of `NoEcho`, stars count as a mask for every parameter. */
export async function withoutMasks(input: PatchedInput, given: ImportedSet): Promise<ImportedSet> {
  const set = withDeferred(given, (text) => TOOL_VALUE.exec(text)?.[0]);
  if (!Object.values(set.values).some(isMask)) return set;
  const mayAllBeSecret = input.patches?.some(({ text }) => text.includes('NoEcho'));
  const all = Object.keys(set.values).map((id) => ({ id, noEcho: true }));
  return unmasked(set, mayAllBeSecret ? all : await declaredIn(input));
}
