// Links. All that they hold is in the fragment, which no server sees.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { isJsonObject, LIMIT_MESSAGES, LIMITS } from '../engine/helpers.ts';
import type { JsonObject, Values } from '../engine/index.ts';
import { toSaved } from './format.ts';
import type { Received } from './restore.ts';
import type { Workspace } from './model.ts';

/** The names in a short link, besides `entry`, `inputs`, `reset`, `keep` and the parameters. */
const SETTINGS = ['stack', 'environment', 'follows', 'region', 'account', 'stackName'] as const;

/** What a short link says besides its parameter values. */
export type LinkSettings = { readonly [Name in (typeof SETTINGS)[number]]?: string | undefined } & {
  /** For a Proton or ytt source. */
  readonly inputs?: JsonObject | undefined;
  /** The parameters and inputs that take their default, though the catalog gives them a value. */
  readonly reset?: readonly string[] | undefined;
  /** The parameters that keep their deployed value, and the secrets whose value the sender has. */
  readonly keep?: readonly string[] | undefined;
};

export interface EntryLink extends LinkSettings {
  readonly id: string;
  readonly values: Values;
}

export type Route = { readonly kind: 'workspace'; readonly packed: string } | ({ readonly kind: 'entry' } & EntryLink);

const CUT_OFF = 'It is cut off or was changed on its way. Ask for it again, or for a zip.';

function inputsIn(text: string): JsonObject {
  try {
    const inputs: unknown = JSON.parse(text);
    if (isJsonObject(inputs)) return inputs;
  } catch {
    // The parser's message would quote the text.
  }
  throw new Error(CUT_OFF);
}

/** Throws with the reason when the link cannot be read. */
export function routeOf(hash: string): Route | undefined {
  // As in a quick-create link, a plus is a plus.
  const named = new URLSearchParams(hash.replace(/^#/, '').replaceAll('+', '%2B'));
  const [packed, id, inputs] = [named.get('workspace'), named.get('entry'), named.get('inputs')];
  if (packed !== null) return { kind: 'workspace', packed };
  if (id === null) return undefined;
  const values = [...named].flatMap(([name, value]) =>
    name.startsWith('param_') ? [[name.slice('param_'.length), value] as const] : [],
  );
  return {
    ...Object.fromEntries([...named].filter(([name]) => SETTINGS.some((setting) => setting === name))),
    ...(inputs !== null && { inputs: inputsIn(inputs) }),
    ...(named.has('reset') && { reset: named.getAll('reset') }),
    ...(named.has('keep') && { keep: named.getAll('keep') }),
    kind: 'entry',
    id,
    values: Object.fromEntries(values),
  };
}

export function entryHash(id: string, values: Values = {}, settings: LinkSettings = {}): string {
  const { inputs = {}, reset = [], keep = [] } = settings;
  const pairs = [
    ['entry', id],
    ...SETTINGS.flatMap((name) => (settings[name] === undefined ? [] : [[name, settings[name]]])),
    ...Object.entries(values).map(([name, value]) => [`param_${name}`, value]),
    ...reset.map((name) => ['reset', name]),
    ...keep.map((name) => ['keep', name]),
    ...(Object.keys(inputs).length > 0 ? [['inputs', JSON.stringify(inputs)]] : []),
  ];
  return `#${new URLSearchParams(pairs).toString().replaceAll('+', '%20')}`;
}

/** The address of an open entry has nothing but its id. */
export const setsAnything = (link: EntryLink): boolean => entryHash(link.id, link.values, link) !== entryHash(link.id);

export async function workspaceHash(workspace: Workspace): Promise<string> {
  const stream = new Blob([JSON.stringify(toSaved(workspace))]).stream().pipeThrough(new CompressionStream('gzip'));
  return `#workspace=${toBase64url(new Uint8Array(await new Response(stream).arrayBuffer()))}`;
}

/** Throws with the reason when the link cannot be read. */
export async function unpackWorkspace(packed: string): Promise<Received> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) =>
      (size += chunk.length) > LIMITS.unpackedBytes ? controller.error() : controller.enqueue(chunk),
  });
  let saved: unknown;
  try {
    const stream = new Blob([fromBase64url(packed)]).stream().pipeThrough(new DecompressionStream('gzip'));
    saved = await new Response(stream.pipeThrough(limit)).json();
  } catch {
    throw new Error(size > LIMITS.unpackedBytes ? LIMIT_MESSAGES.unpackedBytes : CUT_OFF);
  }
  return (await import('./restore.ts')).received(saved);
}
