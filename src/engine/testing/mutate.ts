import type { Chooser } from './generate.ts';

const PIECES = [
  ...'"\':-#[]{}(),&*!|>?\\$%=\n\t é0a'.split(''),
  '  ',
  '\r\n',
  ': ',
  '- ',
  '${',
  '---\n',
  '!Ref ',
  '&a ',
  '*a',
  '<<: ',
  '__proto__',
];

/** The text after one slip of the kind that people make: a character or a line typed, lost, doubled or moved. */
export function mutated(text: string, choose: Chooser): string {
  const at = (choose.below(5000) * 5000 + choose.below(5000)) % (text.length + 1);
  const lines = text.split('\n');
  const [line, other] = [choose.below(lines.length), choose.below(lines.length)];
  const taken = lines[line] ?? '';
  return choose.pick([
    () => text.slice(0, at) + choose.pick(PIECES) + text.slice(at),
    () => text.slice(0, at) + text.slice(at + 1 + choose.below(3)),
    () => `${text.slice(0, at)}${text.slice(at).replace(/\w+/, (word) => word + choose.pick(['1', 'x']))}`,
    () => lines.toSpliced(line, 1).join('\n'),
    () => lines.toSpliced(choose.oneIn(2) ? line : other, 0, taken).join('\n'),
    () =>
      lines
        .with(
          line,
          choose.pick([
            ` ${taken}`,
            taken.slice(2),
            `#${taken}`,
            taken.replace(/^ {0,2}/, choose.pick(['\t', '\u00a0'])),
          ]),
        )
        .join('\n'),
  ])();
}
