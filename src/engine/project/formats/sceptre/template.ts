// The template of a Sceptre stack, and what a `.j2` one is rendered with.
import { joinPath } from '../../../base/paths.ts';
import { mapValues, picked } from '../../../base/records.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../document/tree/plain.ts';
import { textOf } from '../../../document/tree/scalars.ts';
import { child, type Node, type SourceFile } from '../../../document/tree/tree.ts';
import { isAddress, type ReadFile } from '../../../expand/file-finder.ts';
import type { Finding } from '../../../findings/problem.ts';
import type { Values } from '../../../model/environment.ts';
import { holdsUnknown } from '../../../sources/jinja/unknowns.ts';
import { standInFor, UNKNOWN } from '../../../sources/unread.ts';
import { noTemplate, templateAt } from '../deployed.ts';
import { dataOf, type Config } from './config.ts';

export interface Found {
  readonly template: SourceFile;
  readonly fault?: Finding | undefined;
}

/** `name` is the stack's own file, after which a template without a known name is called. */
export async function templateOf(
  { keys, failure, isGuess }: Config,
  name: string,
  folder: string,
  readFile: ReadFile,
  remote: Values,
): Promise<Found> {
  const unnamed = (reason: string): Found => ({ template: standInFor(`${name}#template`, reason), fault: failure });
  if (failure) return unnamed("The stack's configuration cannot be read.");
  const section = keys.get('template');
  const node = child(section, 'path') ?? child(section, 'url') ?? keys.get('template_path');
  const [type = 'file', path] = [child(section, 'type'), node].map(textOf);
  if (!/^(?:file|http|s3)$/.test(type)) return unnamed('A plugin fetches it.');
  if (path === undefined) return unnamed("The stack's configuration names none.");
  if (holdsUnknown(path)) return unnamed("Its name is known only at run time. Give Sceptre's variables with --params.");
  const address = type === 's3' ? `s3://${path}` : path;
  const isCode = path.endsWith('.py');
  // Before version 2, paths started at the project's folder.
  const template =
    (await templateAt(address, `${folder}templates/`, readFile, remote)) ??
    (await templateAt(address, folder, readFile, remote));
  if (template && (!isCode || template.text.includes('sceptre_handler'))) return { template };
  const lacking = isAddress(address) ? address : joinPath(`${folder}templates/`, path);
  if (isCode)
    return { template: standInFor(template ? `${lacking}#template` : lacking, 'It is Python, which is never run.') };
  if (keys.has('hooks'))
    return { template: standInFor(lacking, 'It was not found. A hook may fetch it, and hooks are never run.') };
  return {
    template: standInFor(lacking, 'It was not found.'),
    fault: isGuess ? undefined : noTemplate(lacking, node?.source),
  };
}

const SOUNDS_SECRET =
  /pass(?:word|wd|phrase)?(?:$|[^a-z])|password|secret|token|credential|(?:api|private|access|licen[cs]e)_?key/i;

function withoutSecrets(data: Json, isSecret = false): Json {
  if (Array.isArray(data)) return data.map((item) => withoutSecrets(item, isSecret));
  if (!isJsonObject(data)) return isSecret && data !== null && typeof data !== 'boolean' ? UNKNOWN : data;
  return mapValues(data, (value, key) => withoutSecrets(value, isSecret || SOUNDS_SECRET.test(key)));
}

/** Inputs are stored, so they hold only what the files read, and nothing that is named like a secret. */
export function inputsFor(files: readonly SourceFile[], userData: Node | undefined): JsonObject {
  const data = userData ? dataOf(userData) : {};
  const isReadWhole = files.some(({ text }) => /sceptre_user_data\b(?!\.(?!items|values|keys)\w|\[["'])/.test(text));
  const read =
    isJsonObject(data) && !isReadWhole ? picked(data, (key) => files.some(({ text }) => text.includes(key))) : data;
  return { sceptre_user_data: withoutSecrets(read) };
}
