import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../testing/generate.ts';
import { tree } from '../testing/yaml.ts';
import { FormReader } from './form.ts';
import { JavaPattern } from './pattern/java-pattern.ts';

const read = (text, values = {}) => new FormReader().read(tree(text), values);
const one = (declaration, value) =>
  read(`Parameters:\n  P: {${declaration}}\n`, value === undefined ? {} : { P: value });

test('groups, labels and order come from the interface, and sloppy metadata still gives a whole form', () => {
  const { form, findings } = read(`Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - {Label: Network, Parameters: [Vpc, Vcp, Cidr]}
      - {Label: {default: Again}, Parameters: [Vpc]}
    ParameterLabels: {Cidr: {default: Address range}}
Parameters: {b: {Type: String, Default: x}, Cidr: {Type: String, Default: x}, A: {Type: String, Default: x}, Vpc: {Type: String, Default: x}}
`);
  expect(form.groups).toEqual([
    { title: 'Network', fields: ['Vpc', 'Cidr'] },
    { title: 'Other parameters', fields: ['A', 'b'] },
  ]);
  expect(form.fields.map(({ label }) => label)).toEqual(['Vpc', 'Address range', 'A', 'b']);
  expect(findings.map(({ severity }) => severity)).toEqual(['warning', 'warning', 'warning']);
});

test.each([
  ['Type: String', 'text'],
  ['Type: Number', 'number'],
  ['Type: String, AllowedValues: [a, b]', 'choice'],
  ['Type: String, AllowedValues: [true, false]', 'switch'],
  ['Type: CommaDelimitedList', 'tokens'],
  ['Type: CommaDelimitedList, AllowedValues: [a, b]', 'choices'],
  ['Type: String, NoEcho: "True"', 'secret'],
  ['Type: "AWS::SSM::Parameter::Value<List<String>>"', 'text'],
])('%s is a %s', (declaration, control) => expect(one(declaration).form.fields[0].control).toBe(control));

test.each([
  ['Type: CommaDelimitedList, AllowedPattern: "[a-z]{2}"', 'de,fr', undefined],
  ['Type: CommaDelimitedList, AllowedPattern: "[a-z]{2}"', 'de,fra', 'Item 2'],
  ['Type: String, AllowedPattern: "a|b"', 'ab', 'pattern'],
  ['Type: String, MinLength: "2", ConstraintDescription: Two or more.', 'a', 'P: Two or more.'],
  ['Type: String, MaxLength: 1', '😀', undefined],
  ['Type: Number, MinValue: 0', '-1', 'at least 0'],
  ['Type: Number', 'ten', 'a number'],
  ['Type: String, AllowedValues: [true, false]', 'True', 'one of'],
  ['Type: String, Default: c, AllowedValues: [a]', 'a', 'refuses this Default'],
  ['Type: String', 'é'.repeat(2049), '4,096 bytes'],
  ['Type: "AWS::EC2::VPC::Id"', 'whatever', undefined],
])('%s with a value', (declaration, value, words) => {
  const errors = one(declaration, value).findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message)).toEqual(words ? [expect.stringContaining(words)] : []);
});

describe('Java patterns', () => {
  test.each([
    ['(?i)abc', 'AbC', 'abd'],
    ['\\A\\p{Alpha}+\\z', 'abc', 'é'],
    ['\\p{L}+', 'é', '1'],
    ['\\Qa.b\\E', 'a.b', 'axb'],
    ['[a-z&&[^b]]+', 'ac', 'ab'],
    ['[\\w-.]+\\@\\_', 'a-.@_', 'a b@_'],
    ['[]a]+', ']a', 'b'],
    ['a++b', 'aab', 'aa'],
    ['(?>a|ab)c', 'ac', 'abc'],
    ['(?!x)(?=.*\\d).{2,}', 'a1', 'x1'],
    ['(a)\\1.', 'aa😀', 'ab😀'],
    ['\\s', ' ', '\u00a0'],
  ])('%s', (source, good, bad) => {
    const pattern = new JavaPattern(source);
    expect([pattern.check([good]).kind, pattern.check([bad]).kind]).toEqual(['match', 'mismatch']);
  });

  test('a runaway pattern gives up, with a warning', () => {
    const { findings } = one('Type: String, AllowedPattern: "(a+)+(b+)+\\\\1x"', `${'a'.repeat(60)}!`);
    expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('could not be checked') }]);
  });

  test('where both read a pattern alike, the verdict is that of a native one', () => {
    const pieces = fc.constantFrom(
      'a',
      'b',
      '.',
      '[ab]',
      '[^a]',
      '\\d',
      '(a|b)',
      '(?:ab)',
      '*',
      '?',
      '{1,2}',
      '|',
      '(',
      ')',
      '(?=a)',
      '(?!b)',
      '^',
      '$',
    );
    const property = fc.property(
      fc.array(pieces, { maxLength: 7 }),
      fc.stringMatching(/^[ab1]{0,5}$/),
      (parts, text) => {
        const pattern = new JavaPattern(parts.join(''));
        let native;
        try {
          native = new RegExp(`^(?:${new RegExp(parts.join(''), 'u').source})$`, 'u');
        } catch {
          return;
        }
        if (!pattern.failure) expect(pattern.check([text]).kind).toBe(native.test(text) ? 'match' : 'mismatch');
      },
    );
    fc.assert(property, runs(2000));
  });
});

test('a list may be allowed as a whole', () => {
  const root = tree(
    'Parameters:\n  M: {Type: CommaDelimitedList, Default: "GET,HEAD", AllowedValues: ["GET,HEAD", "GET,PUT"]}\n',
  );
  const read = (values) => new FormReader().read(root, values);
  expect(read({}).form.fields[0].control).toBe('choice');
  expect([...read({}).findings, ...read({ M: 'GET, PUT' }).findings]).toEqual([]);
  expect(read({ M: 'HEAD,PUT' }).findings).toMatchObject([{ severity: 'error' }]);
});
