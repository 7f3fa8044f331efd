import { expect, test } from 'vitest';
import { validate } from './validator.ts';

test("the properties that the validator's sentences name become data", { timeout: 60_000 }, async () => {
  const Resources = {
    Role: { Type: 'AWS::IAM::Role', Properties: {} },
    Code: {
      Type: 'AWS::Lambda::Function',
      Properties: { Role: 'arn:aws:iam::111122223333:role/a', Code: { ZipFile: 'x' } },
    },
    Net: { Type: 'AWS::EC2::Subnet', Properties: { VpcId: 'vpc-12345678' } },
  };
  const { diagnostics } = await validate(JSON.stringify({ Resources }), '');
  const errorsOf = (id) => diagnostics.filter(({ entity, severity }) => entity.logicalId === id && severity !== 'WARN');
  expect(errorsOf('Role')).toMatchObject([{ missing: 'AssumeRolePolicyDocument' }]);
  expect(errorsOf('Code')).toMatchObject([{ missing: 'Runtime', message: "'Runtime' is a required property here" }]);
  expect(errorsOf('Net')).toMatchObject([
    { missing: undefined, names: expect.arrayContaining(['CidrBlock', 'Ipv4IpamPoolId']) },
  ]);
});
