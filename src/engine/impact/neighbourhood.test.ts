import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { newStack } from '../project/select.ts';
import { Forecaster } from './forecast.ts';
import { projectForecastJson } from './json.ts';
import { Neighbourhood } from './neighbourhood.ts';

const PARTS = [
  'Type: AWS::SQS::Queue, Properties: {QueueName: one}',
  'Type: AWS::SQS::Queue, DeletionPolicy: Retain, Properties: {QueueName: two}',
  'Type: AWS::SQS::Queue, Properties: {QueueName: !Sub "${AWS::StackName}"}',
  'Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}',
  'Type: AWS::EC2::Subnet, Properties: {VpcId: !ImportValue vpc0, CidrBlock: 10.0.1.0/25}',
  'Type: AWS::EC2::Subnet, Properties: {VpcId: !ImportValue vpc1, CidrBlock: 10.0.1.0/24}',
];

const projectOf = (stacks: number[][]) => ({
  stacks: stacks.map((_, at) => newStack(`stack${at}.yaml`)),
  files: stacks.map((parts, at) => ({
    name: `stack${at}.yaml`,
    text: `Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
${parts.map((part) => `  Part${part}: {${PARTS[part]}}\n`).join('')}Outputs:
  Vpc: {Value: !Ref Vpc, Export: {Name: vpc${at}}}
`,
  })),
});

async function forecast(before, after) {
  const baseline = { kind: 'project', project: projectOf(before), hasValues: true };
  return JSON.stringify(
    projectForecastJson((await new Forecaster().forecastProject(projectOf(after), baseline)).stacks),
  );
}

test('reading only the rivals of a stack finds what reading every neighbour does', async () => {
  const versions = fc.array(fc.uniqueArray(fc.nat(PARTS.length - 1), { maxLength: 2 }), { minLength: 3, maxLength: 5 });
  let collisions = 0;
  for (const [before, after] of fc.sample(fc.tuple(versions, versions), { numRuns: 25, seed: 1 })) {
    const narrowed = await forecast(before, after);
    const everyone = vi.spyOn(Neighbourhood.prototype, 'rivalsOf').mockImplementation(function () {
      return [...this.before.keys()];
    });
    expect(narrowed).toBe(await forecast(before, after));
    everyone.mockRestore();
    collisions += Number(narrowed.includes('in the stack stack'));
  }
  expect(collisions).toBeGreaterThan(5);
});
