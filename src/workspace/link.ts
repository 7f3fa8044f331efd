// Links. All that they hold is in the fragment, which no server sees.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { LIMIT_MESSAGES, LIMITS } from '../engine/document/limits.ts';
import { fromSaved, toSaved } from './format.ts';
import { newId, type Workspace } from './model.ts';

export type Route =
  | { readonly kind: 'workspace'; readonly packed: string }
  | { readonly kind: 'entry'; readonly id: string; readonly values: Readonly<Record<string, string>> };

export function routeOf(hash: string): Route | undefined {
  // As in a quick-create link, a plus is a plus.
  const named = new URLSearchParams(hash.replace(/^#/, '').replaceAll('+', '%2B'));
  const [packed, id] = [named.get('workspace'), named.get('entry')];
  if (packed !== null) return { kind: 'workspace', packed };
  const values = [...named].flatMap(([name, value]) =>
    name.startsWith('param_') ? [[name.slice('param_'.length), value] as const] : [],
  );
  return id === null ? undefined : { kind: 'entry', id, values: Object.fromEntries(values) };
}

export const entryHash = (id: string, values: Readonly<Record<string, string>> = {}): string =>
  `#${new URLSearchParams([['entry', id], ...Object.entries(values).map(([name, value]) => [`param_${name}`, value])]).toString().replaceAll('+', '%20')}`;

export async function workspaceHash(workspace: Workspace): Promise<string> {
  const stream = new Blob([JSON.stringify(toSaved({ ...workspace, origin: undefined }))])
    .stream()
    .pipeThrough(new CompressionStream('gzip'));
  return `#workspace=${toBase64url(new Uint8Array(await new Response(stream).arrayBuffer()))}`;
}

/** Throws with the reason when the link cannot be read. */
export async function unpackWorkspace(packed: string): Promise<Workspace> {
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
    throw new Error(
      size > LIMITS.unpackedBytes
        ? LIMIT_MESSAGES.unpackedBytes
        : 'It is cut off or was changed on its way. Ask for it again, or for a zip.',
    );
  }
  return { ...fromSaved(saved), id: newId(), origin: undefined };
}
