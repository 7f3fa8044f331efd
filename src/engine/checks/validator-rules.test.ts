import { expect, test } from 'vitest';
import { problemsIn } from '../testing/checking.ts';

const TRUST = '{Statement: [{Effect: Allow, Principal: {Service: ec2.amazonaws.com}, Action: "sts:AssumeRole"}]}';
const role = (policy) =>
  `IAM::Role, Properties: {AssumeRolePolicyDocument: ${TRUST}, Policies: [{PolicyName: a, PolicyDocument: {${policy}}}]}`;
const ALLOW = 'Effect: Allow, Action: "s3:*", Resource: "*"';
const copy = (more) =>
  `RDS::DBInstance, Properties: {Engine: postgres, DBInstanceClass: db.m5.large, DBSnapshotIdentifier: a, ${more}}`;

const found = async (resource) =>
  (await problemsIn(`Resources: {It: {Type: AWS::${resource}}}`)).problems.map(
    ({ severity, code }) => `${severity} ${code}`,
  );

test.each([
  'ElastiCache::ReplicationGroup, Properties: {ReplicationGroupDescription: a, Engine: redis, NumCacheClusters: 2}',
  copy('KmsKeyId: alias/a'),
  role(`Statement: [{Sid: "", ${ALLOW}}]`),
  'SSM::Document, Properties: {DocumentType: ApplicationConfigurationSchema, Content: {type: object}}',
  'Events::Rule, Properties: {ScheduleExpression: rate(1 day), EventPattern: {}}',
  'Backup::BackupPlan, Properties: {BackupPlan: {BackupPlanName: a, BackupPlanRule: [{RuleName: a, TargetBackupVault: aa, Lifecycle: {MoveToColdStorageAfterDays: 30, DeleteAfterDays: -1}}]}}',
  'StepFunctions::StateMachine, Properties: {RoleArn: "arn:aws:iam::111122223333:role/a", Definition: {StartAt: "${First}", States: {A: {Type: Succeed}}}, DefinitionSubstitutions: {First: A}}',
])('what AWS accepts and its validator does not is no problem: %s', async (resource) => {
  expect(await found(resource)).toEqual([]);
});

test.each([
  [copy('EngineVersion: "99.1"'), 'warning aws-E9006'],
  [role(`Id: a, Statement: [{${ALLOW}}]`), 'warning aws-E3510'],
])('what AWS may accept is a warning: %s', async (resource, problem) => {
  expect(await found(resource)).toEqual([problem]);
});

const instance = (type) => `EC2::Instance, Properties: {ImageId: ami-12345678, InstanceType: ${type}}`;
const database = (type) => copy('').replace('db.m5.large', type);

test.each([
  [instance('m99i.24xlarge'), 'warning aws-E3628'],
  [instance('t3.mirco'), 'error aws-E3628'],
  [instance('db.t3.micro'), 'error aws-E3628'],
  [database('db.m99g.large'), 'warning aws-E3025'],
  [database('m5.large'), 'error aws-E3025'],
  [
    'OpenSearchService::Domain, Properties: {EBSOptions: {EBSEnabled: true, VolumeSize: 10}, ClusterConfig: {InstanceType: r99g.large.search}}',
    'warning aws-E3653',
  ],
])('an instance type that is not listed is an error only if it is malformed: %s', async (resource, problem) => {
  expect(await found(resource)).toEqual([problem]);
});

test('an instance type that the region is not known to have is a warning', async () => {
  const inRegion = async (region) =>
    (await problemsIn(`Resources: {It: {Type: AWS::${instance('m1.small')}}}`, { region })).problems;
  expect(await inRegion('eu-north-1')).toMatchObject([{ severity: 'warning', code: 'aws-E3628' }]);
  expect(await inRegion('us-east-1')).toEqual([]);
});
