import { DOLLAR, DOT, type ParsedPattern, type Pattern } from './syntax.ts';

function quantifier(min: number, max: number): string {
  if (max === Infinity) return ['*', '+'][min] ?? `{${min},}`;
  if (min === max) return `{${min}}`;
  return min === 0 && max === 1 ? '?' : `{${min},${max}}`;
}

/** A JSON Schema `pattern` (JavaScript, `u` flag) for the whole value. It is for other tools: we never run it. */
export function translate({ root, referenced }: ParsedPattern): string {
  let atomicGroups = 0;

  /** `last`: only the end of the value can follow. `bare`: the caller supplies the parentheses. */
  function print(node: Pattern, last: boolean, bare = false): string {
    switch (node.kind) {
      case 'character':
        return node.source === DOT ? '.' : node.source;
      case 'anchor':
        return node.source === DOLLAR && last ? '$' : node.source;
      case 'sequence':
        return node.parts.map((part, index) => print(part, last && index === node.parts.length - 1)).join('');
      case 'choice': {
        const branches = node.parts.map((part) => print(part, last)).join('|');
        return bare ? branches : `(?:${branches})`;
      }
      case 'repeat': {
        const isUnit = ['character', 'choice', 'group'].includes(node.body.kind);
        const body = print(node.body, false);
        return (isUnit ? body : `(?:${body})`) + quantifier(node.min, node.max) + (node.lazy ? '?' : '');
      }
      case 'group':
        return `(${referenced.has(node.index) ? `?<g${node.index}>` : ''}${print(node.body, last, true)})`;
      case 'atomic': {
        // JavaScript never backtracks into a lookahead.
        const name = `a${++atomicGroups}`;
        return `(?=(?<${name}>${print(node.body, false, true)}))\\k<${name}>`;
      }
      case 'look':
        return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${print(node.body, false, true)})`;
      case 'reference':
        return `\\k<g${node.index}>`;
    }
  }

  return `^${print(root, true)}$`;
}
