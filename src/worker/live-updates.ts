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
  readonly readout: Partial<Readout>;
  readonly texts: Partial<Record<View, TextFollower>>;
}

/** `opening` changes whenever the page starts from nothing. */
export function liveUpdates(): (result: LiveResult, opening: number) => LiveUpdate {
  let sent: Sent | undefined;
  return ({ readout, texts }, opening) => {
    const last = sent?.opening === opening ? sent : undefined;
    const isNew = ([name, value]: [string, unknown]): boolean => {
      const old = last?.readout[name as keyof Readout];
      return !last || (old !== value && (name === 'form' || JSON.stringify(old) !== JSON.stringify(value)));
    };
    const followers = last?.texts ?? {};
    function change(view: View, text: Pieces): TextUpdate {
      const follower = followers[view];
      return follower ? { edits: follower.editsTo(text) } : { lines: (followers[view] = new TextFollower(text)).lines };
    }
    sent = { opening, readout: { ...last?.readout, ...readout }, texts: followers };
    return {
      readout: Object.fromEntries(Object.entries(readout).filter(isNew)),
      texts: texts && { patched: change('patched', texts.patched), resolved: change('resolved', texts.resolved) },
    };
  };
}
