import { getAtt, unlessEmpty, type Draft } from '../draft.ts';
import type { Field } from '../field.ts';
import { managedPolicyArn } from '../iam/role.ts';
import { trustIn } from '../iam/statements.ts';
import {
  each,
  either,
  flag,
  integer,
  listOf,
  literal,
  map,
  number,
  record,
  refuseTogether,
  required,
} from '../shape.ts';
import { text, written, type Shapes } from '../shape.ts';
import { propagatedTags, tag, tagList } from '../tags.ts';
import type { Unit } from '../unit.ts';

const NAMES = listOf(text);

export const CAPACITY_PROVIDER: Shapes = {
  ...each(text, 'CapacityProviderName', 'KmsKeyArn', 'OperatorRole'),
  InstanceRequirements: literal(record(each(NAMES, 'AllowedTypes', 'Architectures', 'ExcludedTypes'))),
  PropagateTags: literal(flag),
  ScalingConfig: literal(record({ AverageCPUUtilization: either(number, map), MaxVCpuCount: either(integer, map) })),
  Tags: map,
  VpcConfig: written(record({ SecurityGroupIds: NAMES, SubnetIds: required(NAMES) })),
};

function scalingOf(config: Field): Draft {
  if (!config.isFilled) return undefined;
  const target = config.get('AverageCPUUtilization').ifSet;
  return {
    ...config.pick('MaxVCpuCount'),
    ScalingMode: target ? 'Manual' : 'Auto',
    ScalingPolicies: target && [
      { PredefinedMetricType: 'LambdaCapacityProviderAverageCPUUtilization', TargetValue: target },
    ],
  };
}

export function expandCapacityProvider(unit: Unit): void {
  const { id, properties } = unit;
  const instances = properties.get('InstanceRequirements');
  refuseTogether(instances, 'AllowedTypes', 'ExcludedTypes');
  const mark = tag('lambda:createdBy', 'SAM');
  const givenRole = properties.get('OperatorRole').ifFilled;
  unit.become('AWS::Lambda::CapacityProvider', {
    ...properties.pickFilled('CapacityProviderName', 'KmsKeyArn'),
    VpcConfig: properties.get('VpcConfig').pick('SubnetIds', 'SecurityGroupIds'),
    PermissionsConfig: { CapacityProviderOperatorRoleArn: givenRole ?? getAtt(`${id}OperatorRole`, 'Arn') },
    InstanceRequirements: unlessEmpty({
      Architectures: instances.get('Architectures'),
      AllowedInstanceTypes: instances.get('AllowedTypes'),
      ExcludedInstanceTypes: instances.get('ExcludedTypes'),
    }),
    CapacityProviderScalingConfig: scalingOf(properties.get('ScalingConfig')),
    Tags: [...tagList(properties.get('Tags').fields), mark],
  });
  if (givenRole) return;
  unit.add(`${id}OperatorRole`, 'AWS::IAM::Role', {
    AssumeRolePolicyDocument: trustIn('lambda'),
    ManagedPolicyArns: [managedPolicyArn(unit, 'AWSLambdaManagedEC2ResourceOperator')],
    Tags: [mark, ...tagList(propagatedTags(properties)?.fields ?? [])],
  });
}
