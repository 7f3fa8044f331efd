import { expect, test } from 'vitest';
import { dialectOf } from '../document/tree/dialect.ts';
import { problemsIn } from '../testing/checking.ts';
import { resolved } from '../testing/rendering.ts';
import { checkActions } from './check-actions.ts';

async function withActions(actions: string) {
  const document = `{Statement: [{Effect: Allow, Action: ${actions}}]}`;
  const { stack } = await resolved(
    `Resources: {P: {Type: AWS::IAM::Policy, Properties: {PolicyDocument: ${document}}}}`,
  );
  if (!stack) throw new Error('The template has no stack.');
  const { root } = stack.resolution;
  const input = { stack, root, dialect: dialectOf(root), region: '', policies: [], runPolicies: undefined, known: [] };
  return (await checkActions(input)).findings;
}

test.each([
  ['s3:GetObjects', 's3:GetObject'],
  ['dynamdb:GetItem', 'dynamodb:GetItem'],
  ['s3:Fly*', undefined],
])('%s is a warning', async (action, meant) => {
  const findings = await withActions(`[s3:PutObject, "${action}"]`);
  expect(findings).toMatchObject([{ severity: 'warning', code: 'unknown-action', meant }]);
  expect(findings[0]?.path.slice(-2)).toEqual(['Action', 1]);
});

test('accepts any case, wildcards that fit something, and what is not known', async () => {
  expect(
    await withActions('["*", "SNS:publish", "s3:Get*", "ec2:*Tags", "execute-api:Invoke", !ImportValue a]'),
  ).toEqual([]);
});

test.each([
  ['IAM::ManagedPolicy', 'PolicyDocument: {Statement: [{Effect: Allow, Action: GetObject, Resource: "*"}]}', 'error'],
  [
    'IAM::ManagedPolicy',
    'PolicyDocument: {Statement: [{Effect: Deny, NotAction: [GetObject], Resource: "*"}]}',
    'error',
  ],
  [
    'SQS::QueuePolicy',
    'Queues: [a], PolicyDocument: {Statement: [{Effect: Allow, Principal: "*", Action: [SendMessage]}]}',
    'error',
  ],
  ['IoT::Policy', 'PolicyDocument: {Statement: [{Effect: Allow, Action: Connect, Resource: "*"}]}', 'warning'],
])('an action without a service is reported once: %s %s', async (type, properties, severity) => {
  const { problems } = await problemsIn(`Resources: {It: {Type: AWS::${type}, Properties: {${properties}}}}`);
  expect(problems).toMatchObject([{ severity }]);
});
