import { expect, test } from 'vitest';
import { newRecipe } from '../project/recipe.ts';
import { projectOf } from '../project/select.ts';
import { Session } from '../session/session.ts';

const TEMPLATE = `Parameters:
  Size: {Type: String, Default: "{{ size }}"}
Mappings:
  Sizes: {small: {Delay: 1}}
  Names: {queue: {Size: "{{ size }}", Timeout: "{{ timeout }}"}}
Resources:
  ByParameter: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !FindInMap [Sizes, !Ref Size, Delay]}}
  ByMapping: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !FindInMap [Sizes, !FindInMap [Names, queue, Size], Delay]}}
  Built:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !Sub "\${Size}0"
      VisibilityTimeout: !FindInMap [Names, queue, Timeout]
      {{ key }}: 1
  Named: {Type: AWS::SNS::Subscription, Properties: {Protocol: sqs, TopicArn: !Ref {{ topic }} }}
  Wrong:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: "{{ name }}"
      DelaySeconds: 901
      Delay: "{{ delay }}"
`;

test(
  'nothing is said about a stand-in, wherever it goes, and the rest is still checked',
  { timeout: 60_000 },
  async () => {
    const project = projectOf(newRecipe({ name: 'app.yaml', text: TEMPLATE }, { source: 'jinja' }));
    const { problems } = await new Session().ask('checking').check({ project, selection: {} });
    expect(problems.map(({ code, subject }) => `${code} ${subject?.path[1] ?? ''}`.trim()).sort()).toEqual([
      'aws-F3034 Wrong',
      'jinja',
      'unknown-property Wrong',
    ]);
  },
);
