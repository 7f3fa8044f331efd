// YAML that is read here and by `aws cloudformation package`, but not by CloudFormation itself.
import { plural } from '../document/problem.ts';
import { childrenOf, type Node, type Span } from '../document/tree.ts';
import type { CheckReport, CheckInput } from './model.ts';

const UNSUPPORTED_TAG = /^!!(?:binary|omap|pairs|set|timestamp)$/;

export function checkYaml({ stack: { document, patched } }: CheckInput): CheckReport {
  if (!document.usesAliases && !/<<|!!/.test(document.file.text)) return { findings: [] };
  const uses = new Map<string, (Span | undefined)[]>();
  function note(feature: string, span: Span | undefined): void {
    if (!uses.get(feature)?.push(span)) uses.set(feature, [span]);
  }
  function visit(node: Node): void {
    // What an alias or a merge key stands for is visited where it is written.
    if (node.alias) return note('aliases', node.source);
    if (node.tag && UNSUPPORTED_TAG.test(node.tag)) note(`the tag ${node.tag}`, node.source);
    const inherited = node.kind === 'map' ? node.inherited : undefined;
    const merge = inherited && node.source?.slots.find(({ isMerge }) => isMerge);
    if (merge && node.source)
      note('merge keys', { fragment: node.source.fragment, start: merge.start, end: merge.keyEnd });
    for (const [key, inner] of childrenOf(node)) if (inherited?.get(String(key)) !== inner) visit(inner);
  }
  visit(patched.root);
  const findings = Array.from(uses, ([feature, [span, ...others]]) => {
    const more = others.length > 0 ? `, here and in ${plural(others.length, 'other place')}` : '';
    const message = `CloudFormation does not take ${feature}${more}. Export the template flattened (render --flatten).`;
    return { severity: 'warning', code: 'unsupported-yaml', message, span, path: [] } as const;
  });
  return { findings };
}
