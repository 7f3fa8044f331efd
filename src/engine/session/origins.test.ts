import { expect, test } from 'vitest';
import { projectOf } from '../project/select.ts';
import { recipeFrom } from '../testing/rendering.ts';
import { Session } from './session.ts';

const TEMPLATE = `Parameters:
  Fifo: {Type: String, Default: 'true', AllowedValues: ['true', 'false']}
  Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
Resources:
  Dead: {Type: AWS::SQS::Queue, Properties: {FifoQueue: !Ref Fifo}}
  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: true
      DelaySeconds: 901
      RedrivePolicy: {deadLetterTargetArn: !GetAtt Dead.Arn, maxReceiveCount: 3}
  Group:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties: {MinSize: '2', MaxSize: '4', LaunchConfigurationName: a, AvailabilityZones: [us-east-1a]}
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: a}}
  Later: {Type: AWS::SNS::Topic, Condition: IsProd, Properties: {DisplayName: a}}
`;

/** By resource, those of its problems' origins that differ. */
async function originsIn(given) {
  const project = projectOf(recipeFrom(TEMPLATE, given));
  const { problems } = await new Session().ask('checking').check({ project, selection: {} }, { isListed: true });
  const found = problems
    .filter(({ origin }) => origin)
    .filter(({ choice, subject }) => !choice || subject.path[1] === 'Later');
  return [...new Set(found.map(({ subject, origin }) => `${subject.path[1]} ${origin}`))].sort();
}

const set = (path, value) => ({ patch: `- {op: add, path: /Resources/${path}, value: ${value}}\n` });

test.for([
  ['a sibling', set('Group/Properties/MaxSize', "'1'"), 'Group'],
  ['another resource', set('Dead/Properties/FifoQueue', false), 'Dead', 'Jobs'],
  ['a removal', { patch: '- {op: remove, path: /Resources/Dead/Properties/FifoQueue}\n' }, 'Jobs'],
  ['the type', set('Topic/Type', 'AWS::SQS::Queue'), 'Topic'],
  ['a resource that only a choice makes', set('Later/Type', 'AWS::SQS::Queue'), 'Later'],
  ['a field', { values: { Fifo: 'false' } }, 'Dead', 'Jobs'],
] as const)(
  "what follows from a change to %s is the user's, and the rest is not",
  { timeout: 60_000 },
  async ([, given, ...ids]) => {
    expect(await originsIn(given)).toEqual(['Jobs template', ...ids.map((id) => `${id} user`)].sort());
  },
);
