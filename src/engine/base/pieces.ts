// A long text in pieces. Joining a megabyte costs more than all the rest of a keystroke, so it is put off or never done.

/** The pieces of one version are mostly the very same strings in the next. None is empty. */
export type Pieces = string | readonly string[];

/** A text that is shorter than this is one string. */
const LONG = 20_000;

export const listed = (text: Pieces): readonly string[] => (typeof text === 'string' ? [text] : text);

export const joined = (text: Pieces): string => (typeof text === 'string' ? text : text.join(''));

/** Puts a text together from ranges of a source and from other texts. */
export class Splice {
  private readonly source: string;
  private readonly pieces: string[] = [];
  private length = 0;
  /** The range that was copied last, which the next one may continue. */
  private from = 0;
  private to = 0;

  constructor(source: string) {
    this.source = source;
  }

  get isEmpty(): boolean {
    return this.length === 0 && this.from === this.to;
  }

  copy(from: number, to: number): void {
    if (from >= to) return;
    if (from !== this.to) this.startAt(from);
    this.to = to;
  }

  add(text: Pieces): void {
    this.startAt(this.to);
    if (typeof text === 'string') this.push(text);
    else for (const piece of text) this.push(piece);
  }

  done(): Pieces {
    this.startAt(this.to);
    return this.length < LONG ? this.pieces.join('') : this.pieces;
  }

  private startAt(offset: number): void {
    if (this.from < this.to) this.push(this.source.slice(this.from, this.to));
    this.from = this.to = offset;
  }

  private push(piece: string): void {
    if (piece !== '') this.pieces.push(piece);
    this.length += piece.length;
  }
}

export function concatenated(...texts: Pieces[]): Pieces {
  const whole = new Splice('');
  for (const text of texts) whole.add(text);
  return whole.done();
}

const STRIDE = 16_384;
const encoder = new TextEncoder();
const scratch = new Uint8Array(3 * STRIDE + 3);

/** In UTF-8. It is encoded bit by bit into one buffer, which is several times faster than searching or copying it. */
export function byteLength(text: Pieces): number {
  let bytes = 0;
  for (const piece of listed(text))
    for (let from = 0, to = 0; from < piece.length; from = to) {
      to = from + STRIDE + Number((piece.codePointAt(from + STRIDE - 1) ?? 0) > 0xffff);
      bytes += encoder.encodeInto(piece.slice(from, to), scratch).written;
    }
  return bytes;
}
