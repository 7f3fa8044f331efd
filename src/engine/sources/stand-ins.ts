// What is found about a stand-in, or about a text that rests on a guess, says nothing sure of the real template.
import { toPlain } from '../document/tree/plain.ts';
import { child, entriesOf, type Node } from '../document/tree/tree.ts';
import { absolute, type Layout } from '../findings/locate.ts';
import { isError, type Finding } from '../findings/problem.ts';
import type { SourceOutput } from './model.ts';
import { UNKNOWN } from './unread.ts';

/** Wrong whatever the values are. */
const ALWAYS_WRONG = /^unknown-(?:property|type|attribute)$/;

const holdsStandIn = (node: Node): boolean => JSON.stringify(toPlain(node)).includes(UNKNOWN);

/** The parameters and mappings through which a stand-in gets to other places. */
const carriersIn = (template: Node | undefined): string[] =>
  ['Parameters', 'Mappings'].flatMap((section) =>
    [...entriesOf(child(template, section))].flatMap(([id, node]) => (holdsStandIn(node) ? id : [])),
  );

interface Made {
  readonly source: SourceOutput;
  readonly layout: Layout;
  readonly root?: Node | undefined;
}

/** `valueOf` gives the resolved value that a finding is about. */
export function withoutGuesses(
  findings: readonly Finding[],
  { source, layout, root }: Made,
  valueOf: (finding: Finding) => Node | undefined,
): readonly Finding[] {
  if (!source.template || !source.notChecked?.length) return findings;
  const carriers = carriersIn(root);
  function isAboutStandIn(finding: Finding): boolean {
    const { code, span, subject, fields = [] } = finding;
    if ([subject?.path, subject?.names].join().includes(UNKNOWN)) return true;
    const { fragment, start, end } = span ? absolute(span, layout) : { fragment: { text: '' }, start: 0, end: 0 };
    if (ALWAYS_WRONG.test(code)) return fragment.text.slice(start, end).includes(UNKNOWN);
    const lineEnd = fragment.text.indexOf('\n', end);
    const written = fragment.text.slice(start, lineEnd < 0 ? undefined : lineEnd);
    const isCarried = [...fields, ...written.split(/\W+/)].some((name) => carriers.includes(name));
    const value = valueOf(finding);
    return isCarried || written.includes(UNKNOWN) || (value !== undefined && holdsStandIn(value));
  }
  return findings.flatMap((finding): Finding[] => {
    if (source.findings.includes(finding)) return [finding];
    if (isAboutStandIn(finding)) return [];
    // A stand-in may be any text or whole lines, so a fault that it causes can show anywhere.
    const isSure =
      !isError(finding) || ALWAYS_WRONG.test(finding.code) || !(source.isGuess === true || finding.code === 'syntax');
    return [isSure ? finding : { ...finding, severity: 'warning' }];
  });
}
