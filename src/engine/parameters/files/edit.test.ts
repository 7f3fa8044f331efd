import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../testing/generate.ts';
import { editParameterFile } from './edit.ts';
import { readParameterFile } from './read.ts';

const edit = (text, changes, setName?) => editParameterFile({ name: 'values', text }, changes, setName);
const valuesIn = (text) => readParameterFile({ name: 'values', text }).sets[0].values;
const sam = (setting) => `version = 0.1\n\n[default.deploy.parameters] # ours\n${setting}\nregion = "eu-west-1"\n`;

/** Each holds A = 1 and B = old. */
const FILES = {
  'a YAML map': '# why\nA: 1 # days\n\nB: "old"\n',
  'a JSON map': '{\r\n\t"A": 1,\r\n\t"B": "old"\r\n}\r\n',
  'Git sync': "template-file-path: t.yaml\nparameters:\n  A: 1\n  B: 'old' # name\ntags: {k: v}\n",
  'the AWS CLI':
    '[\n  { "ParameterKey": "A", "ParameterValue": "1" },\n  { "ParameterKey": "B", "ParameterValue": "old" }\n]\n',
  overrides: '\ufeff[\n  "A=1",\n  "B=old"\n]',
  lines: '# why\nexport A=1\nexport B="old" # name\n',
  'one line': 'A=1 B=old\n',
  shorthand: 'ParameterKey=A,ParameterValue=1 \\\n  ParameterKey=B,ParameterValue=old\n',
  'a samconfig string': sam(String.raw`parameter_overrides = "A=1 B=\"old\"" # both`),
  'a samconfig list': sam('parameter_overrides = [\n  "A=1", # days\n  \'B=old\',\n]'),
  'a samconfig table': 'version = 0.1\n[default.deploy.parameters.parameter_overrides]\nA = 1\nB = "old" # name\n',
  'an inline table': sam('parameter_overrides = { A = 1, B = "old" }'),
  'a YAML samconfig':
    'default:\n  deploy:\n    parameters:\n      parameter_overrides:\n        - A=1\n        - B=old\n',
  'a spec': 'proton: ServiceSpec\ninstances:\n  - name: one\n    spec:\n      A: 1\n      B: old\n',
};

describe.each(Object.entries(FILES))('%s', (_, text) => {
  test('a changed value is all that changes', () => {
    expect(edit(text, { set: { B: 'new' } })).toEqual({ text: text.replace('old', 'new'), findings: [] });
    expect(edit(text, { set: { A: '7', B: 'old' } }).text).toBe(text.replace(/(A\b\D*)1/, '$17'));
  });

  test('a value that is added and removed leaves no trace', () => {
    const added = edit(text, { set: { C: 'x y' } });
    expect(Object.entries(valuesIn(added.text))).toEqual([
      ['A', '1'],
      ['B', 'old'],
      ['C', 'x y'],
    ]);
    expect(edit(added.text, { remove: ['C'] })).toEqual({ text, findings: [] });
  });

  test('any text is written, and any key removed', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'a1 "\'#:=,$\n{é'.split('')), maxLength: 6 });
    const keys = fc.constantFrom('A', 'B', 'C');
    const property = fc.property(keys, texts, keys, (key, value, gone) => {
      fc.pre(key !== gone);
      const result = edit(text, { set: { [key]: value }, remove: [gone] });
      const { [gone]: _gone, ...expected } = { A: '1', B: 'old', [key]: value };
      expect(result.findings).toEqual([]);
      expect(valuesIn(result.text)).toEqual(expected);
    });
    fc.assert(property, runs(40));
  });
});

test.each([
  ['A: [x, y] # zones\n', { A: 'x,z' }, 'A: [x, z] # zones\n'],
  ['[{"ParameterKey": "A", "UsePreviousValue": true}]', { A: 'x' }, '[{"ParameterKey": "A", "ParameterValue": "x"}]'],
  ['template-file-path: t.yaml\n', { A: '007' }, 'template-file-path: t.yaml\nparameters:\n  A: "007"\n'],
  [sam(''), { A: 'x' }, `${sam('')}parameter_overrides = "A=\\"x\\""\n`],
])('%j takes %j', (text, set, expected) => expect(edit(text, { set }).text).toBe(expected));

test('only the named set changes', () => {
  const text = `${sam('parameter_overrides = "A=1"')}[prod.deploy.parameters]\nparameter_overrides = "A=2"\n`;
  expect(edit(text, { set: { A: '3' } }, 'prod').text).toBe(text.replace('A=2', 'A=3'));
  expect(edit(text, { set: { A: '3' } }, 'test')).toMatchObject({ text, findings: [{ severity: 'error' }] });
});

test.each([
  ['a link', 'https://console.aws.amazon.com/#/stacks?param_A=1', 'x'],
  ['what SAM cannot spell', sam('parameter_overrides = "A=1"'), 'a\\'],
])('%s is left as it is, with the reason', (_, text, value) =>
  expect(edit(text, { set: { A: value } })).toMatchObject({ text, findings: [{ severity: 'error', fields: ['A'] }] }),
);
