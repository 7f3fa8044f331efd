// From the files that the AWS CLI wrote to facts. Each file is used, or else has a finding.
import { groupBy } from '../base/collections.ts';
import { baseName, folderOf } from '../base/paths.ts';
import { namesOf } from '../base/records.ts';
import { LIMITS } from '../document/limits.ts';
import { decodeFile, UnreadableFileError } from '../document/parse/decode.ts';
import { isJsonObject, type Json, type JsonObject } from '../document/tree/plain.ts';
import { spanIn } from '../findings/locate.ts';
import { error, isError, warning, type Finding } from '../findings/problem.ts';
import type { DeployedStack, Facts } from '../model/facts.ts';
import { agree, mergedFacts, noFacts, placeText, UNNAMED_STACK } from './merge.ts';
import { isCutShort, listsIn, placeIn, resourcesIn, stacksIn, textIn, textsIn } from './outputs.ts';
import { FACTS_MARKER } from './signs.ts';

export interface FactFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** In ISO 8601. It stands in for the time that the script notes. */
  readonly modified?: string | undefined;
}

export interface ReadFacts {
  /** One for each account and region. */
  readonly facts: readonly Facts[];
  readonly findings: readonly Finding[];
}

interface Output extends FactFile {
  readonly text: string;
  readonly data: JsonObject;
}

/** Some outputs do not say what they were asked about, so their files do: `get-template.app.json`. */
const NAMED = /^(describe-stacks|get-template|get-stack-policy|list-stack-resources|list-imports)\.([\w-]+)\./;
const REFUSAL = /\.error\.txt$/;

const at = (name: string) => spanIn({ name, text: '' });

function jsonIn(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function outputOf(file: FactFile, findings: Finding[]): Output[] {
  try {
    if (file.bytes.length > LIMITS.unpackedBytes) throw new UnreadableFileError(file.name, 'It is larger than 50 MB.');
    const { text } = decodeFile(file.name, file.bytes, LIMITS.unpackedBytes);
    // The CLI prints nothing for an empty answer.
    const data = REFUSAL.test(file.name) || text.trim() === '' ? {} : jsonIn(text);
    if (isJsonObject(data)) return [{ ...file, text, data }];
    const message = 'This is not the whole JSON output of an AWS CLI call. Use --output json, and no --query.';
    throw new UnreadableFileError(file.name, message);
  } catch (thrown) {
    if (!(thrown instanceof UnreadableFileError)) throw thrown;
    findings.push((/\.json$/i.test(file.name) ? error : warning)('facts', thrown.message, at(file.name)));
    return [];
  }
}

/** The name that is a whole step of the path, or of its file name. */
function subjectOf({ name }: Output, names: readonly string[]): string | undefined {
  // An export's name may have colons, which no file name has on Windows, and cannot have underscores.
  const spelt = name.replaceAll('_', ':');
  const named = NAMED.exec(baseName(name))?.[2]?.replaceAll('_', ':');
  const step = spelt.split(/[/.]/).findLast((one) => names.includes(one));
  return named ?? step;
}

function ofRefusal({ name, text }: Output): Partial<Facts> {
  const [, call, subject = ''] = NAMED.exec(baseName(name)) ?? [];
  if (call === 'describe-stacks' && text.includes('does not exist'))
    return { stacks: [{ name: subject, isAbsent: true }] };
  if (call === 'list-imports' && text.includes('not imported'))
    return { importers: { [subject.replaceAll('_', ':')]: [] } };
  return { failed: [baseName(name).replace(REFUSAL, '').replace('.', ' ')] };
}

/** What an output says about one stack, without saying which. */
function partOfStack({ name, text, data }: Output): Partial<DeployedStack> | undefined {
  if ('TemplateBody' in data) return { template: text };
  if ('StackResourceSummaries' in data) return { resources: resourcesIn(data['StackResourceSummaries']) };
  const body = textIn(data['StackPolicyBody']);
  if (body) return { policy: jsonIn(body) ?? body };
  return baseName(name).startsWith('get-stack-policy') ? { policy: null } : undefined;
}

/** A text says why the output is of no use. */
function factsIn(
  output: Output,
  taken: string | undefined,
  known: Facts,
  outputs: readonly Output[],
): Partial<Facts> | string {
  const { name, data } = output;
  if (REFUSAL.test(name)) return ofRefusal(output);
  const part = partOfStack(output);
  if (part) {
    const isAlone = outputs.every(
      (other) => other === output || Object.keys(part).some((key) => !(key in (partOfStack(other) ?? {}))),
    );
    const stack = subjectOf(output, namesOf(known.stacks)) ?? (isAlone ? UNNAMED_STACK : undefined);
    const example = `${part.template ? 'get-template' : part.resources ? 'list-stack-resources' : 'get-stack-policy'}.STACK.json`;
    return stack !== undefined
      ? { stacks: [{ ...part, name: stack }] }
      : `It does not say which stack it is of. Name it ${example}.`;
  }
  if ('Imports' in data) {
    const subject = subjectOf(output, known.lists.exports?.items.map(({ id }) => id) ?? []);
    const names = textsIn(data['Imports']);
    if (!subject) return 'It does not say which export it is of. Name it list-imports.EXPORT.json.';
    return { importers: isCutShort(data) && names.length === 0 ? {} : { [subject]: names } };
  }
  const lists = listsIn(data, taken);
  const isKnown = lists.length > 0 || 'Stacks' in data || 'Account' in data || baseName(name) === FACTS_MARKER;
  if (!isKnown) return output.text.trim() === '' ? 'It is empty.' : 'It is no output that facts are read from.';
  return {
    lists: Object.fromEntries(lists),
    stacks: stacksIn(data, taken),
    absentKeys: textsIn(data['InvalidParameters']),
  };
}

/** The outputs of one folder are taken to be of one account and region. */
function readFolder(source: string, outputs: readonly Output[], findings: Finding[]): Facts[] {
  const marker = outputs.find(({ name }) => baseName(name) === FACTS_MARKER)?.data;
  const places = outputs.map(({ data }) => placeIn(data));
  const place = {
    account: places.find(({ account }) => account)?.account ?? places.find(({ owner }) => owner)?.owner,
    region: textIn(marker?.['region']) ?? places.find(({ region }) => region)?.region,
  };
  const takenOf = ({ modified }: Output): string | undefined => textIn(marker?.['taken']) ?? modified;
  const whole = (part: Partial<Facts>, output: Output): Facts => ({
    ...noFacts(source),
    ...place,
    taken: takenOf(output),
    ...part,
  });
  const naming = outputs.filter(({ data }) => 'Stacks' in data || 'Exports' in data);
  const known = mergedFacts(
    naming.map((one) =>
      whole({ stacks: stacksIn(one.data, undefined), lists: Object.fromEntries(listsIn(one.data, undefined)) }, one),
    ),
  );
  const parts = outputs.flatMap((output, index) => {
    const [part, own = {}] = [factsIn(output, takenOf(output), known, outputs), places[index]];
    if (typeof part === 'string') findings.push(warning('facts', `Skipped. ${part}`, at(output.name)));
    else if (agree(own, place)) return whole(part, output);
    else {
      const message = `This is of ${placeText(own)}, but the facts beside it are of ${placeText(place)}.`;
      findings.push(error('facts-elsewhere', message, at(output.name)));
    }
    return [];
  });
  return parts.length > 0 ? [mergedFacts(parts, source)] : [];
}

export function readFacts(source: string, files: readonly FactFile[]): ReadFacts {
  const findings: Finding[] = [];
  const outputs = files.flatMap((file) => outputOf(file, findings));
  const marked = outputs.flatMap(({ name }) => (baseName(name) === FACTS_MARKER ? folderOf(name) : []));
  const ownerOf = ({ name }: Output): string | undefined =>
    marked
      .filter((folder) => name.startsWith(folder))
      .toSorted()
      .at(-1);
  const facts = [...groupBy(outputs, ownerOf).values()].flatMap((folder) => readFolder(source, folder, findings));
  if (facts.length === 0 && !findings.some(isError))
    findings.push(error('facts', 'There are no facts in it.', at(source)));
  const failed = facts.flatMap((one) => one.failed);
  if (failed.length > 0)
    findings.push(
      warning('facts', `These calls failed, so what they tell stays unknown: ${failed.join(', ')}.`, at(source)),
    );
  return { facts, findings };
}
