// `Key=value` and `ParameterKey=Key,ParameterValue=value`, in a file of lines and in a samconfig string.

export interface Pair {
  readonly key: string;
  /** Absent for `UsePreviousValue=true`. */
  readonly value: string | undefined;
  /** Written as `ParameterKey=…`. */
  readonly isLong: boolean;
  readonly start: number;
  /** In the short form, where the value's text starts. */
  readonly valueStart: number;
  readonly end: number;
}

/** How one tool quotes. */
export interface Quoting {
  /** The source of a pattern for one value, up to the space after it. */
  readonly word: string;
  readonly unquote: (word: string) => string;
}

const KEY = String.raw`"(?:\\[^]|[^"\\])*"|'[^']*'|[^\s="']+`;
const LONG_FORM = /^(?:ParameterKey=[^,]*,(?:ParameterValue|UsePreviousValue)=|(?:ParameterValue|UsePreviousValue)=)/;
const LONG_PAIR = /(?:=(?:"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|(?!["']))|\\[^]|[^\s="\\])+(?=\s|$)/y;
const NEXT_MEMBER = /(?<!\\),(?=(?:ParameterKey|ParameterValue|UsePreviousValue|ResolvedValue)=)/;

/** Its members may come in any order. Nothing if they do not make a parameter. */
function longPair(word: string, { unquote }: Quoting): Pick<Pair, 'key' | 'value'> | undefined {
  const [, key, quoted] = /^ParameterKey=([^,]*),ParameterValue=((["'])[^]*\3)$/.exec(word) ?? [];
  if (key !== undefined && quoted !== undefined) return { key: unquote(key), value: unquote(quoted) };
  const members = new Map(
    word.split(NEXT_MEMBER).map((member) => [member.split('=', 1)[0], member.slice(member.indexOf('=') + 1)]),
  );
  const [name, value] = [members.get('ParameterKey'), members.get('ParameterValue')];
  const keepsPrevious = members.get('UsePreviousValue')?.toLowerCase() === 'true';
  if (!name || keepsPrevious === (value !== undefined)) return undefined;
  // A comma is escaped once for the CLI, and once more where a shell stands before it.
  return { key: unquote(name), value: value && unquote(value).replaceAll(/\\{1,2},/g, ',') };
}

/** Reads the pairs of a text one at a time. */
export class PairReader {
  private readonly text: string;
  private readonly quoting: Quoting;
  private readonly short: RegExp;

  constructor(text: string, quoting: Quoting) {
    this.text = text;
    this.quoting = quoting;
    this.short = new RegExp(String.raw`((?:${KEY})=)(${quoting.word})(?=\s|$)`, 'y');
  }

  /** The pair that starts exactly there. */
  pairAt(start: number): Pair | undefined {
    const isLong = LONG_FORM.test(this.text.slice(start, start + 400));
    const pattern = isLong ? LONG_PAIR : this.short;
    pattern.lastIndex = start;
    const [word, head = '', value = ''] = pattern.exec(this.text) ?? [];
    if (word === undefined) return undefined;
    const { unquote } = this.quoting;
    const pair = isLong ? longPair(word, this.quoting) : { key: unquote(head.slice(0, -1)), value: unquote(value) };
    return pair && { ...pair, isLong, start, valueStart: start + head.length, end: start + word.length };
  }
}
