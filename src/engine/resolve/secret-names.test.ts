import { expect, test } from 'vitest';
import { tree } from '../testing/yaml.ts';
import { Resolver } from './resolver.ts';

const SECRET = 'Queuehunter2';
const inputs = { values: { Token: SECRET }, assumed: {}, region: 'eu-west-1', account: '', stackName: '' };

test.each([
  ['Properties: {A: {"Fn::GetAtt": [!Ref Token, Arn]}}'],
  ['Properties: {A: {"Fn::GetAtt": !Sub "${Token}.Arn"}}'],
  ['Properties: {A: {Ref: !Ref Token}}'],
  ['Properties: {A: !If [!Ref Token, a, b]}'],
  ['Properties: {A: !FindInMap [!Ref Token, a, b]}'],
  ['Condition: !Ref Token'],
  ['DependsOn: !Ref Token'],
  ['DependsOn: !Split [",", !Ref Token]'],
  ['Condition: Odd', '!Equals [{Ref: !Ref Token}, a]'],
  ['Condition: Odd', '!Not [{Condition: !Ref Token}]'],
])('a name made from a secret is reported without being quoted: %s %s', (line, condition = '!Equals [a, a]') => {
  const root = tree(`Transform: AWS::LanguageExtensions
Parameters: {Token: {Type: String, NoEcho: true}}
Conditions: {Odd: ${condition}}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    ${line}
`);
  const { findings, conditions } = new Resolver().resolve(root, inputs, { revealSecrets: true });
  const said = [...findings.map(({ message }) => message), ...conditions.map(({ explanation }) => explanation)].join();
  expect(findings.map(({ message }) => message).join()).toContain('****');
  expect(said).not.toMatch(/hunter2|Did you mean/);
});
