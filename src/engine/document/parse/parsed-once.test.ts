import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DATA, realTemplates } from '../../testing/data.ts';
import { Chooser, runs, tapes } from '../../testing/generate.ts';
import { mutated } from '../../testing/mutate.ts';
import { toPlain } from '../tree/plain.ts';
import { child } from '../tree/tree.ts';
import { parseDocument } from './parse.ts';
import { parametersOnce } from './parsed-once.ts';

const TEMPLATE = `Description: A queue
Parameters:
  Password:
    Type: String
    Description: Not shown
    NoEcho: true
  Size: {Type: Number, Default: 1}
Conditions:
  IsBig: !Equals [!Ref Size, 9]
Resources:
  Queue: {Type: AWS::SQS::Queue}
`;

const parametersIn = (root) => child(root, 'Parameters') && toPlain(child(root, 'Parameters'));
const alone = (text) => parametersIn(parametersOnce({ name: 'a', text }));
const whole = (text) => parametersIn(parseDocument({ name: 'a', text }).root);

test('the other sections are not read', () => {
  expect([...parametersOnce({ name: 'a', text: TEMPLATE }).entries.keys()]).toEqual(['Parameters']);
  expect(alone(`${TEMPLATE}  Broken: [`)).toEqual(whole(TEMPLATE));
});

test.each([
  ['an alias', `Metadata: {A: &a {Type: String, NoEcho: true}}\nParameters:\n  P: *a\nResources: {}\n`],
  ['the section twice', `${TEMPLATE}Parameters:\n  Size: {Type: String, NoEcho: true}\n`],
  ['a key without its indentation', TEMPLATE.replace('    Description', 'Description')],
  ['a quoted text that holds a section', TEMPLATE.replace('Not shown', '"Not\nOutputs: shown"')],
  ['Jinja around it', `{% if a %}\n${TEMPLATE}{% endif %}\n`],
  ['JSON', '{\n"Metadata": {\n"Parameters": {"P": {}}\n}}'],
  ['CRLF', TEMPLATE.replaceAll('\n', '\r\n')],
])('the parameters are those of the whole file, with %s', (_, text) => expect(alone(text)).toEqual(whole(text)));

test('the parameters are those of the whole file, in any edit that can be read', () => {
  const property = fc.property(tapes, (tape) => {
    const text = mutated(TEMPLATE, new Chooser(tape));
    fc.pre(parseDocument({ name: 'a', text }).root !== undefined);
    expect(alone(text)).toEqual(whole(text));
  });
  fc.assert(property, runs(300));
});

test.skipIf(!DATA)('the parameters are those of the whole file, in real templates', () => {
  for (const { name, text } of realTemplates()) if (whole(text)) expect(alone(text), name).toEqual(whole(text));
});
