// Of the live result, only what the page does not have yet goes back to it.
import { TextFollower, type LineEdit, type LiveResult, type Pieces, type Readout, type View } from '../engine/index.ts';

export type TextUpdate = { readonly lines: readonly string[] } | { readonly edits: readonly LineEdit[] };

export interface LiveUpdate {
  /** Only those that changed since the previous update. */
  readonly readout: Partial<Readout>;
  /** Absent when the input is broken: the last good results stay. */
  readonly texts: Readonly<Record<View, TextUpdate>> | undefined;
}

interface Sent {
  readonly opening: number;
  /** The form is large, and stays the same object while it holds, so it has no JSON here. */
  readonly readout: Map<string, { readonly value: unknown; readonly json: string | undefined }>;
  readonly texts: Partial<Record<View, TextFollower>>;
}

/** `opening` changes whenever the page starts from nothing. */
export function liveUpdates(): (result: LiveResult, opening: number) => LiveUpdate {
  let sent: Sent | undefined;
  return ({ readout, texts }, opening) => {
    if (sent?.opening !== opening) sent = { opening, readout: new Map(), texts: {} };
    const { readout: known, texts: followers } = sent;
    function isNew([name, value]: [string, unknown]): boolean {
      const old = known.get(name);
      if (old && old.value === value) return false;
      const json = name === 'form' ? undefined : JSON.stringify(value);
      known.set(name, { value, json });
      return json === undefined || json !== old?.json;
    }
    function change(view: View, text: Pieces): TextUpdate {
      const follower = followers[view];
      return follower ? { edits: follower.editsTo(text) } : { lines: (followers[view] = new TextFollower(text)).lines };
    }
    return {
      readout: Object.fromEntries(Object.entries(readout).filter(isNew)),
      texts: texts && { patched: change('patched', texts.patched), resolved: change('resolved', texts.resolved) },
    };
  };
}
