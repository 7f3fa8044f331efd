// A repository of real templates, as a team might have it: four stacks, one with nested stacks, in two environments.
import { realTemplate } from './app.ts';

const values = (map: Record<string, string>) =>
  JSON.stringify(Object.entries(map).map(([ParameterKey, ParameterValue]) => ({ ParameterKey, ParameterValue })));

const WORKSHOP = { S3BucketName: 'templates', AvailabilityZones: 'eu-west-1a,eu-west-1b' };

export const realFiles = (): Record<string, string> => ({
  'network/vpc.yaml': realTemplate('aws-cf-templates/vpc/vpc-2azs.yaml'),
  'alert/alert.yaml': realTemplate('aws-cf-templates/operations/alert.yaml'),
  'table/table.yaml': realTemplate('aws-cf-templates/state/dynamodb.yaml'),
  ...Object.fromEntries(
    ['main', 'vpc', 'iam', 'ec2'].map((name) => [
      `web/${name}.yaml`,
      realTemplate(`cfn101-workshop/nested-stacks/${name}.yaml`),
    ]),
  ),
  'table/dev.json': values({ PartitionKeyName: 'id', ParentAlertStack: 'alert-dev' }),
  'table/prod.json': values({
    PartitionKeyName: 'id',
    ParentAlertStack: 'alert-prod',
    BillingAndScalingMode: 'ALWAYS',
  }),
  'web/dev.json': values(WORKSHOP),
  'web/prod.json': values({ ...WORKSHOP, EnvironmentType: 'Prod' }),
  'package.json': '{"name": "infrastructure", "version": "1.0.0"}',
  'report.txt': 'Cost: 12',
});

const stack = (id: string, template: string, hasValues: boolean) => ({
  id,
  template: `${id}/${template}`,
  environments: ['dev', 'prod'].map((name) => ({
    name,
    region: 'eu-west-1',
    account: '111122223333',
    stackName: `${id}-${name}`,
    ...(hasValues && { params: `${id}/${name}.json` }),
  })),
});

export const REAL_PROJECT_FILE = JSON.stringify({
  stacks: [
    stack('table', 'table.yaml', true),
    stack('web', 'main.yaml', true),
    stack('alert', 'alert.yaml', false),
    stack('network', 'vpc.yaml', false),
  ],
});
