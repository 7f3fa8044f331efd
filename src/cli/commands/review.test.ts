import { expect, test } from 'vitest';
import { call, inFolder } from '../testing/call.ts';

const VENDOR = `Resources:
  Support:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {AWS: "999988887777"}}]}
`;

test('prints JSON with generated resources, nested stacks and what was not checked', async () => {
  inFolder({
    'vendor.yaml': VENDOR,
    'app.yaml': `Transform: AWS::Serverless-2016-10-31
Resources:
  Vendor: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: vendor.yaml}}
  Gone: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: gone.yaml}}
  Fn:
    Type: AWS::Serverless::Function
    Properties: {CodeUri: src/, Handler: a.b, Runtime: nodejs22.x, Policies: [AdministratorAccess]}
`,
  });
  const { stdout, status } = await call('review app.yaml --json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    resources: { FnRole: { type: 'AWS::IAM::Role', generatedBy: 'Fn' }, 'Vendor/Support': { type: 'AWS::IAM::Role' } },
    grants: expect.arrayContaining([
      expect.objectContaining({
        resource: 'FnRole',
        kind: 'identity',
        effect: 'Allow',
        principals: ['${FnRole}'],
        actions: ['*'],
        on: ['*'],
      }),
    ]) as unknown,
    concerns: [
      { code: 'admin', resource: 'FnRole', file: 'app.yaml', line: 7 },
      { code: 'external-trust', resource: 'Vendor/Support', file: 'vendor.yaml' },
    ],
    notChecked: [{ id: 'Gone' }],
    capabilities: ['CAPABILITY_IAM', 'CAPABILITY_AUTO_EXPAND'],
  });
  expect((await call('review app.yaml')).stdout).toMatch(/^2 concerns in .*; 1 not checked\n/);
});

test('gives no review when a patch fails', async () => {
  inFolder({ 'vendor.yaml': VENDOR, 'patch.yaml': '- {op: remove, path: /Resources/Nothing}\n' });
  const { status, stdout, stderr } = await call('review vendor.yaml --patch patch.yaml');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^patch\.yaml:1:\d+: error/);
});
