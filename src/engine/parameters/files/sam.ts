// samconfig, in TOML or YAML.
import { warning, type Finding } from '../../document/problem.ts';
import { child, entriesOf, nodeAt, type Node, type Span } from '../../document/tree.ts';
import type { Values } from '../model.ts';
import { BAD_FILE, Collector, spelled } from './collector.ts';
import type { ValueSet } from './model.ts';

const QUOTED = String.raw`"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'`;
const VALUE = String.raw`${QUOTED}|(?:\\[^]|[^\s"\\])*`;
const PAIR = new RegExp(
  String.raw`\s*(?:ParameterKey=(\w+),ParameterValue=|(${QUOTED}|[^\s="']+)=)(${VALUE})(?=\s|$)`,
  'y',
);

const unquoted = (text: string): string => text.replace(/^(["'])([^]*)\1$/, '$2').replaceAll(/\\(["' ])/g, '$1');

/** Pairs separated by spaces, as SAM and the AWS CLI take them. Says whether that was all of the text. */
export function readPairs(text: string, add: (key: string, value: string) => void): boolean {
  let at = 0;
  for (;;) {
    PAIR.lastIndex = at;
    const [, longKey, key = '', value] = PAIR.exec(text) ?? [];
    if (value === undefined) return text.slice(at).trim() === '';
    at = PAIR.lastIndex;
    add(longKey ?? unquoted(key), longKey ? unquoted(value).replaceAll('\\,', ',') : unquoted(value));
  }
}

function collect(node: Node | undefined, collector: Collector, whole: Span): Collector {
  const text = spelled(node);
  const span = node?.source ?? whole;
  if (node?.kind === 'list') for (const item of node.items) collect(item, collector, whole);
  else if (text?.startsWith('file://') ?? child(node, '$include'))
    collector.findings.push(
      warning(BAD_FILE, 'This names another file, which is not read. Import that one too.', span),
    );
  else if (text === undefined) collector.addMap(node);
  else if (!readPairs(text, (key, value) => collector.add(key, value, span)))
    collector.refuse('SAM takes Key=value pairs here. A value with spaces needs its own quotes: Key="a b".', span);
  return collector;
}

const COMMANDS = ['deploy', 'global'];

export const isSamConfig = (root: Node): boolean =>
  [...entriesOf(root).values()].some((environment) =>
    COMMANDS.some((name) => nodeAt(environment, [name, 'parameters'])),
  );

export function samSets(root: Node, findings: Finding[], whole: Span): ValueSet[] {
  const environments = [...entriesOf(root)].filter(([, node]) =>
    COMMANDS.some((name) => nodeAt(node, [name, 'parameters'])),
  );
  return environments
    .toSorted(([a], [b]) => Number(b === 'default') - Number(a === 'default'))
    .map(([name, node]) => {
      const setting = (key: string): Node | undefined =>
        COMMANDS.map((command) => nodeAt(node, [command, 'parameters', key])).find(Boolean);
      const read = (key: string) => collect(setting(key), new Collector(findings), whole).set();
      const [region, stackName] = [spelled(setting('region')), spelled(setting('stack_name'))];
      return { name, ...read('parameter_overrides'), tags: setting('tags') && read('tags').values, region, stackName };
    });
}

/** The one-line form cannot carry a backslash or a line break, so values with those go in a table, which needs a recent SAM. */
export function samPairs(values: Values): string | Values {
  const entries = Object.entries(values);
  if (entries.flat().some((text) => /[\\\n\r]/.test(text))) return values;
  const quoted = (text: string): string => `"${text.replaceAll('"', '\\"')}"`;
  return entries.map(([key, value]) => `${/^[\w:.-]+$/.test(key) ? key : quoted(key)}=${quoted(value)}`).join(' ');
}
