import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyLineEdits } from '../base/apply-line-edits.ts';
import { EntryCache } from '../document/parse/entry-cache.ts';
import { splitLines } from '../base/line-edits.ts';
import { TextFollower } from '../base/text-follower.ts';
import { locate } from '../findings/locate.ts';
import { parseYamlEntries } from '../document/parse/parse-entries.ts';
import { sameValue, toPlain } from '../document/tree/plain.ts';
import { parseYaml } from '../document/parse/syntax.ts';
import { exportView, printView, viewInPieces } from './output.ts';
import { readParameterFile } from '../parameters/files/read.ts';
import { JavaPattern } from '../parameters/pattern/java-pattern.ts';
import { Renderer } from './render.ts';
import { stepsIn } from '../resolve/context.ts';
import { subParts, subText } from '../resolve/sub.ts';
import { realTemplates } from '../testing/data.ts';
import { Chooser, runs, tapes } from '../testing/generate.ts';
import { mutated } from '../testing/mutate.ts';
import { recipeFrom, resolved } from '../testing/rendering.ts';
import { tree } from '../testing/yaml.ts';

const SLOW = { timeout: 3_600_000 };
const example = (name) => readFileSync(new URL(`../../../public/catalog/${name}`, import.meta.url), 'utf8');
const TEMPLATES = [
  ...['generated-api.yaml', 'orders-database.yaml', 'static-website.json'].map(example),
  ...realTemplates()
    .map(({ text }) => text)
    .filter(({ length }) => length < 9000),
];
const queue = (at) => `  # ${'Long enough that the result is printed in pieces. '.repeat(16)}
  Queue${at}:
    Type: AWS::SQS::Queue${at % 7 === 0 ? '\n    Condition: IsOn' : ''}
    Properties:
      QueueName: !Sub \${${at % 3 ? 'Name' : 'Stage'}}-${at}
      DelaySeconds: !If [IsOn, 1, !Ref AWS::NoValue]
      RedrivePolicy: {deadLetterTargetArn: !GetAtt Queue${at % 2 ? at + 1 : 1}.Arn}${at % 2 ? '\n' : ''}
`;
const QUEUES = `Parameters:
  Stage: {Type: String, AllowedValues: [on, off], Default: "on"}
  Name: {Type: String}
Conditions:
  IsOn: !Equals [!Ref Stage, "on"]
Resources:
${Array.from({ length: 31 }, (_, at) => queue(at)).join('')}`;
const asJson = (text) =>
  JSON.stringify(toPlain(tree(text)), null, 2).replaceAll(
    '"Type": "AWS',
    `"Metadata": {"Note": "${'long '.repeat(90)}"}, $&`,
  );
const LONG_TEMPLATES = [QUEUES, QUEUES.replaceAll('\n', '\r\n'), asJson(QUEUES)];
const PATCH = `${example('generated-api.patches.yaml').replaceAll(/( {2}target:.*)/g, '$1\n  expect: any')}- {op: set, path: Metadata.Owner, value: me}\n`;

async function observed(renderer, recipe) {
  const rendering = await renderer.render(recipe);
  const problems = rendering.findings.map((finding) => locate(finding, '', rendering.layout));
  return {
    problems,
    form: rendering.form,
    unknowns: rendering.resolution?.unknowns.map(({ key }) => key),
    steps: stepsIn(rendering.resolution?.root).map(({ name, detail }) => `${name} ${detail}`),
    idle: rendering.resolution?.idleFields(),
    texts: ['patched', 'resolved'].map((view) => printView(rendering, view)),
    rendering,
  };
}

describe('fuzzing', SLOW, () => {
  test.each([
    ['short', TEMPLATES, 40],
    ['long', LONG_TEMPLATES, 12],
  ])(
    'after any edits of a %s template, the cached result is a fresh one, and passes the self-check',
    async (_, templates, count) => {
      const property = fc.asyncProperty(fc.noBias(fc.nat(templates.length - 1)), tapes, async (index, tape) => {
        const choose = new Chooser(tape);
        const renderer = new Renderer();
        const shown = {};
        let [text, patch, values] = [
          templates[index],
          choose.oneIn(2) ? PATCH : '- {op: set, path: Metadata.A, value: 1}\n',
          {},
        ];
        let good = { text, patch };
        for (let step = 0; step < 8; step++) {
          const recipe = recipeFrom(text, { patch, values });
          const { rendering, ...cached } = await observed(renderer, recipe);
          const { rendering: _, ...fresh } = await observed(new Renderer(), recipe);
          expect(cached).toEqual(fresh);
          for (const view of ['patched', 'resolved'])
            expect(exportView(renderer, rendering, view).findings, `${view}\n${text}\n${patch}`).toEqual([]);
          if (cached.texts[1] !== undefined) {
            for (const view of ['patched', 'resolved']) {
              const pieces = viewInPieces(rendering, view);
              const { follower, lines } = shown[view] ?? { follower: new TextFollower(pieces) };
              const next = lines ? applyLineEdits(lines, follower.editsTo(pieces)) : follower.lines;
              expect(next).toEqual(splitLines(printView(rendering, view)));
              shown[view] = { follower, lines: next };
            }
            good = { text, patch };
          } else if (choose.oneIn(2)) ({ text, patch } = good);
          const kind = choose.below(4);
          const field = choose.pick(cached.form?.fields ?? []);
          if (kind === 0 && field)
            values = { ...values, [field.id]: choose.pick([...field.options, 'a,b', '', '${x}', '1\n2']) };
          else if (kind === 1) patch = mutated(patch, choose);
          else text = mutated(text, choose);
        }
      });
      await fc.assert(property, runs(count));
    },
  );

  test('a file read entry by entry says what it says read whole', () => {
    const property = fc.property(fc.noBias(fc.nat(TEMPLATES.length - 1)), tapes, (index, tape) => {
      const choose = new Chooser(tape);
      const text = mutated(mutated(choose.oneIn(3) ? PATCH : TEMPLATES[index], choose), choose);
      const fragment = () => ({ text, json: false, place: { file: '' } });
      const { root } = parseYamlEntries(fragment(), new EntryCache()) ?? {};
      if (root) expect(sameValue(root, parseYaml(fragment()).root), text).toBe(true);
    });
    fc.assert(property, runs(300));
  });

  test('a parameter file is read or refused', () => {
    const files = [
      '[{"ParameterKey": "A", "ParameterValue": "b"}]',
      '{"Stacks": [{"StackId": "a:b", "Parameters": [{"ParameterKey": "A", "ParameterValue": "****"}], "Tags": [{"Key": "k"}]}]}',
      'version = 0.1\n[default.deploy.parameters]\nparameter_overrides = "A=\\"b c\\" D=e"\n',
      'proton: ServiceSpec\ninstances:\n  - name: a\n    spec: {A: [1, 2]}\n',
      'export A="b"\nParameterKey=C,ParameterValue=d\n',
      'https://eu-west-1.console.aws.amazon.com/cloudformation/home?region=eu-west-1#/stacks/create/review?param_A=b%20c',
    ];
    const property = fc.property(fc.constantFrom(...files), tapes, (file, tape) => {
      const choose = new Chooser(tape);
      const { sets, findings } = readParameterFile({ name: 'values', text: mutated(mutated(file, choose), choose) });
      expect(sets.length === 0).toBe(findings.some(({ severity }) => severity === 'error'));
      expect(sets.flatMap(({ values }) => Object.values(values)).filter((value) => typeof value !== 'string')).toEqual(
        [],
      );
    });
    fc.assert(property, runs(500));
  });

  test('a pattern gets a verdict, and its translation compiles', () => {
    const patterns = [
      '^(\\d{1,3}\\.){3}\\d{1,3}/(1[6-9]|2\\d)$',
      '(?i)(?!x)[\\p{Alpha}&&[^b]]++\\Q.\\E(?<n>a)\\k<n>',
      '^$|(?=.*\\w)[\\x20-\\x7E]*?',
    ];
    const property = fc.property(fc.constantFrom(...patterns), tapes, (source, tape) => {
      const choose = new Chooser(tape);
      const pattern = new JavaPattern(mutated(mutated(source, choose), choose));
      expect(['match', 'mismatch', 'unchecked']).toContain(pattern.check(['10.0.0.0/16']).kind);
      if (pattern.translation) expect(() => new RegExp(pattern.translation, 'u')).not.toThrow();
    });
    fc.assert(property, runs(500));
  });

  test('the text of a Sub means the same when it is written again', () => {
    const texts = fc
      .array(fc.constantFrom('$', '{', '}', '!', '${', '${!', 'A', '${B}', ' '), { maxLength: 8 })
      .map((parts) => parts.join(''));
    const property = fc.property(texts, texts, (text, inserted) => {
      const parts = subParts(text).map((part) => (part.name === 'B' ? inserted : part));
      const spell = (all) => all.map((part) => (typeof part === 'string' ? part : `<${part.name}>`)).join('');
      fc.pre(parts.every((part) => typeof part === 'string' || /^\w+$/.test(part.name)));
      expect(spell(subParts(subText(parts)))).toBe(spell(parts));
    });
    fc.assert(property, runs(2000));
  });
});

describe('limits', () => {
  const withValue = (value, head = '') =>
    `Transform: AWS::LanguageExtensions\n${head}Resources:\n  A:\n    Type: B::C::D\n    Properties: ${value}\n`;
  const nested = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);
  const items = `[${Array.from({ length: 200 }, (_, index) => `i${index}`).join(', ')}]`;
  test.each([
    ['5 MB', () => `# ${'x'.repeat(5_000_000)}`],
    ['200 levels', () => withValue(nested(300, (inner) => `{a: ${inner}}`, '1'))],
    ['500,000 nodes', () => withValue(`[${'1,'.repeat(2_100_000)}]`)],
    ['200 levels', () => `{"a": ${'['.repeat(100_000)}`],
    [
      '200 levels',
      () =>
        withValue(
          '{}',
          `Conditions:\n${Array.from({ length: 5000 }, (_, index) => `  C${index}: !Not [!Condition C${index + 1}]\n`).join('')}`,
        ),
    ],
    ['20 MB', () => withValue(`{a: ${nested(30, (inner) => `!Sub ["\${a}\${a}\${a}", {a: ${inner}}]`, 'x')}}`)],
    [
      '500,000 nodes',
      () =>
        withValue(
          nested(
            4,
            (inner, _, depth) => `{"Fn::ForEach::L${depth}": [V${depth}, ${items}, {"K\${V${depth}}": ${inner}}]}`,
            '1',
          ),
        ),
    ],
  ])('past %s', async (words, text) =>
    expect((await resolved(text())).errors).toMatchObject([{ code: 'limit', message: expect.stringContaining(words) }]),
  );
});

test('keys that every object has are ordinary keys', async () => {
  const text =
    'Parameters:\n  constructor: {Type: String}\n  toString: {Type: String}\nMappings:\n  valueOf: {__proto__: {a: b}}\nResources:\n  A:\n    Type: B::C::D\n    Properties: {__proto__: !FindInMap [valueOf, !Ref constructor, a], b: !Ref toString}\n';
  const { text: result, errors } = await resolved(text, { values: { constructor: '__proto__' } });
  expect(errors).toEqual([]);
  expect(result).toContain('{__proto__: b, b: !Ref toString}');
});
