// Reads parameter values in any supported format, told by content.
import { parse as parseToml, TomlError } from 'smol-toml';
import { lineSpan, spanIn } from '../../document/locate.ts';
import { parseDocument } from '../../document/parse.ts';
import { fromPlain, type Json } from '../../document/plain.ts';
import { error, isError, type Finding } from '../../document/problem.ts';
import type { SourceFile } from '../../document/tree.ts';
import { BAD_FILE, Collector } from './collector.ts';
import type { ParameterFile, ValueSet } from './model.ts';
import { readPairs } from './sam.ts';
import { structuredSets } from './structured.ts';

/** The query of a quick-create link. Unlike in a form's, a `+` in it is a plus. */
function linkArguments(query: string): [string, string][] {
  return [...new URLSearchParams(query.replaceAll('+', '%2B'))];
}

function linkSets(file: SourceFile, findings: Finding[]): ValueSet[] {
  const [address = '', ...queries] = file.text.trim().split(/[?#]/);
  const named = new Map(queries.flatMap(linkArguments));
  const collector = new Collector(findings);
  for (const [name, value] of named) if (name.startsWith('param_')) collector.add(name.slice(6), value, spanIn(file));
  const region = named.get('region') ?? /\/\/([a-z\d-]+)\.console\./.exec(address)?.[1];
  return [{ ...collector.set(), region, stackName: named.get('stackName') }];
}

function tomlSets(file: SourceFile, findings: Finding[]): ValueSet[] {
  try {
    return structuredSets(fromPlain(JSON.parse(JSON.stringify(parseToml(file.text))) as Json), findings, spanIn(file));
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    // The rest of the message quotes the line, which may hold a secret.
    findings.push(error('syntax', `${thrown.message.split('\n')[0]}.`, lineSpan(file, thrown.line)));
    return [];
  }
}

function lineSets(file: SourceFile, findings: Finding[]): ValueSet[] {
  const collector = new Collector(findings);
  const whole = spanIn(file);
  for (const { 0: line, index } of file.text.matchAll(/[^\s][^\r\n]*/g)) {
    const span = { ...whole, start: index, end: index + line.length };
    const text = line.trimEnd().replace(/^export\s+/, '');
    if (text.startsWith('#')) continue;
    const [, key = '', value] = /^([^=\s]+)\s*=\s*([^]*)/.exec(text) ?? [];
    if (value === undefined) collector.refuse('This line is not of the form Key=value.', span);
    else if (/^[“‘].*[”’]$/.test(value))
      collector.refuse('The value is in curly quotes. Use straight ones, or none.', span);
    else if (/\s#/.test(value) && !/^(["']).*\1$/.test(value))
      collector.refuse(
        'It is not clear whether "#" starts a comment here. Put a comment on its own line, or the value in quotes.',
        span,
      );
    else if (key !== 'ParameterKey' && !/^(["']).*?\1\s+\w+=/.test(value))
      collector.add(key, value.replace(/^(["'])(.*)\1$/, '$2'), span);
    else if (!readPairs(text, (name, found) => collector.add(name, found, span)))
      collector.refuse('A value with spaces needs quotes here.', span);
  }
  return [collector.set()];
}

/** The formats that are not YAML or JSON. */
export function textFormatOf(text: string): 'link' | 'toml' | 'lines' | undefined {
  if (/^\s*https?:\/\/\S*[#?]\S*\s*$/.test(text)) return 'link';
  const first = /^[ \t]*([^\s#].*)/m.exec(text)?.[1] ?? '';
  const isAssignment = /^(?:export\s+)?[\w.-]+\s*=/.test(first);
  const table = /^[ \t]*\[[\w."'-]+\.parameters(?:\.\w+)?\]/m;
  if ((isAssignment || /^\[[\w."'-]+\]\s*$/.test(first)) && table.test(text)) return 'toml';
  return isAssignment ? 'lines' : undefined;
}

const READERS = { link: linkSets, toml: tomlSets, lines: lineSets };

function setsOf(file: SourceFile, findings: Finding[]): ValueSet[] {
  const format = textFormatOf(file.text);
  if (format) return READERS[format](file, findings);
  const document = parseDocument(file);
  // Values are read as they are spelled, so a leading zero is safe.
  findings.push(...document.findings.filter(({ code }) => code !== 'leading-zero'));
  return document.root ? structuredSets(document.root, findings, spanIn(file)) : [];
}

export function readParameterFile({ name, text }: SourceFile): ParameterFile {
  const file = { name, text: text.replace(/^\ufeff/, '') };
  const findings: Finding[] = [];
  const sets = setsOf(file, findings);
  if (sets.length === 0 && !findings.some(isError))
    findings.push(error(BAD_FILE, 'The file is empty: it holds no values.', spanIn(file)));
  return { sets: findings.some(isError) ? [] : sets, findings };
}
