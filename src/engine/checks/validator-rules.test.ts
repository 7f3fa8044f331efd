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
