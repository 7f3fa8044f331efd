// Parses YAML or JSON that may hold secrets. The parser's own messages and fixes quote the text, so none is passed on.
import { lineStartAt } from '../../base/text.ts';
import { absolute } from '../../findings/locate.ts';
import { parseDocument, type Document } from '../../document/parse/parse.ts';
import { isNull } from '../../document/tree/scalars.ts';
import type { Code } from '../../findings/codes/index.ts';
import { error, type Finding } from '../../findings/problem.ts';
import { childrenOf, keySpan, type Node, type SourceFile } from '../../document/tree/tree.ts';

/** Their messages are fixed sentences. */
const QUOTE_NOTHING: readonly Code[] = [
  'binary-file',
  'curly-quotes',
  'json-comment',
  'limit',
  'line-ends',
  'several-documents',
  'trailing-comma',
];

const REWORDED: Partial<Record<Code, string>> = {
  'duplicate-key': 'This key appears more than once here. The last one counts.',
  'not-json': 'This is not valid JSON here, so the file is read as YAML.',
};

/** What is wrong with a line that cannot be read, by the first pattern that it matches. */
type Causes = readonly (readonly [line: RegExp, message: string])[];

const causeIn = (causes: Causes, line: string): string | undefined =>
  causes.find(([pattern]) => pattern.test(line))?.[1];

const PASTING: Causes = [
  [/\u00a0/, 'This line has a no-break space, as text copied from a web page often does. Use plain spaces.'],
  [/^\s*```/, 'The text is inside a Markdown code fence. Remove the lines with ```.'],
  [/[“”‘’]/, 'This line has curly quotes, as word processors write them. Use straight quotes.'],
];

export const pastingMistakeIn = (line: string): string | undefined => causeIn(PASTING, line);

const IN_YAML: Causes = [
  [/^ *\t/, 'YAML cannot be indented with tabs. Replace the tabs on this line with spaces.'],
  ...PASTING,
  [/: +[*|>&!%@`,\]}]/, 'This value starts with a character that has a meaning in YAML. Put the value in quotes.'],
  [/: +".*\\/, 'A backslash in double quotes starts an escape. Double it, or use single quotes.'],
  [/: .*: /, 'A value that contains ": " must be in quotes.'],
];

function syntaxMessage({ span }: Finding, { file, format }: Document): string {
  if (format === 'json') return 'This is not valid JSON here. Look for a missing comma, quote or bracket.';
  const start = lineStartAt(file.text, span ? absolute(span).start : 0);
  const line = file.text.slice(start, start + 500).split('\n', 1)[0] ?? '';
  return causeIn(IN_YAML, line) ?? 'This is not valid YAML here. Check the indentation, and put the value in quotes.';
}

/** `{Password: a,b}` has the key `b`, which is the rest of a value and must not be named. */
function bareKeys(node: Node | undefined): Finding[] {
  if (!node || node.kind === 'scalar' || node.alias) return [];
  const message = 'Inside { }, a comma ends a value, so this is a key without one. Put the whole value in quotes.';
  const slots = node.kind === 'map' && node.source?.notation === 'flow' ? node.source.slots : [];
  return [
    ...slots.flatMap(({ key, indicatorEnd, value }) =>
      key !== undefined && indicatorEnd === undefined && isNull(value)
        ? error('syntax', message, keySpan(node, key))
        : [],
    ),
    ...[...childrenOf(node)].flatMap(([, inner]) => bareKeys(inner)),
  ];
}

export function parseValues(file: SourceFile): Document {
  const document = parseDocument(file);
  const findings = document.findings
    // Values are read as they are spelled, so a leading zero is safe.
    .filter(({ code }) => code !== 'leading-zero')
    .map((finding): Finding => {
      const { severity, code, span } = finding;
      const message = QUOTE_NOTHING.includes(code) ? finding.message : REWORDED[code];
      return { severity, code, span, message: message ?? syntaxMessage(finding, document) };
    });
  return { ...document, findings: [...findings, ...bareKeys(document.root)] };
}
