// The fixed parts of a template, around the resources' properties, for completion, hover and checks.
import { POLICIES } from '../resolve/entries.ts';
import type { ResourceType, Schema } from './model.ts';

const text = (description: string, values?: readonly string[]): Schema => ({
  type: 'string',
  description,
  ...(values && { enum: values }),
});
const number = (description: string): Schema => ({ type: 'integer', description });
const flag = (description: string): Schema => ({ type: 'boolean', description });
const list = (description: string): Schema => ({ type: 'array', description, items: { type: 'string' } });
const record = (description: string, properties: Record<string, Schema> = {}, required: string[] = []): Schema => ({
  type: 'object',
  description,
  properties,
  required,
});
const named = (description: string, entry: Schema): Schema => ({
  type: 'object',
  description,
  additionalProperties: entry,
});

const UPDATE_POLICY = record('How CloudFormation carries out an update of this resource.', {
  AutoScalingInstanceRefresh: record("Replaces an Auto Scaling group's instances with an instance refresh.", {
    Strategy: text('How the instances are replaced, such as `Rolling`.'),
    Preferences: record('The pace of the refresh, and what stops it.'),
  }),
  AutoScalingReplacingUpdate: record('Replaces the whole Auto Scaling group.', {
    WillReplace: flag('Keeps the old group until the new one is ready.'),
  }),
  AutoScalingRollingUpdate: record("Replaces an Auto Scaling group's instances in batches.", {
    MaxBatchSize: number('The most instances to replace at once.'),
    MinActiveInstancesPercent: number('The share of instances that must be in service for the update to succeed.'),
    MinInstancesInService: number('The fewest instances to keep in service meanwhile.'),
    MinSuccessfulInstancesPercent: number('The share of instances that must signal success.'),
    PauseTime: text('How long to wait after each batch, such as `PT5M`.'),
    SuspendProcesses: list('The Auto Scaling processes to suspend meanwhile.'),
    WaitOnResourceSignals: flag('Waits for a signal from each new instance.'),
  }),
  AutoScalingScheduledAction: record('How a group with scheduled actions is updated.', {
    IgnoreUnmodifiedGroupSizeProperties: flag('Leaves the sizes alone unless the template changes them.'),
  }),
  CodeDeployLambdaAliasUpdate: record('Shifts a Lambda alias with a CodeDeploy deployment.', {
    AfterAllowTrafficHook: text('The function to run once the traffic has moved.'),
    ApplicationName: text('The CodeDeploy application.'),
    BeforeAllowTrafficHook: text('The function to run before the traffic moves.'),
    DeploymentGroupName: text('The deployment group, which sets the pace.'),
  }),
  EnableVersionUpgrade: flag('Upgrades an OpenSearch domain in place.'),
  StartAfterUpdate: flag('Starts an AppStream fleet after the update.'),
  StopBeforeUpdate: flag('Stops an AppStream fleet before the update.'),
  UseOnlineResharding: flag('Changes the shards of an ElastiCache replication group in place.'),
});

export const RESOURCE = record(
  'A resource.',
  {
    Type: text('The kind of resource, such as `AWS::S3::Bucket`.'),
    Properties: record("The resource's settings."),
    Condition: text('The resource is created only when this condition holds.'),
    DependsOn: list('Resources to create before this one, and to delete after it.'),
    DeletionPolicy: text(
      'What happens to the resource when it leaves the template or the stack is deleted.',
      POLICIES.get('DeletionPolicy'),
    ),
    UpdateReplacePolicy: text(
      'What happens to the old resource when an update replaces it.',
      POLICIES.get('UpdateReplacePolicy'),
    ),
    Metadata: record('Any data to keep with the resource.'),
    CreationPolicy: record('Holds back the creation until the resource signals success.', {
      AutoScalingCreationPolicy: record('For an Auto Scaling group.', {
        MinSuccessfulInstancesPercent: number('The share of instances that must signal success.'),
      }),
      ResourceSignal: record('The signals to wait for.', {
        Count: number('How many signals to wait for.'),
        Timeout: text('How long to wait, such as `PT15M`.'),
      }),
      StartFleet: flag('Starts an AppStream fleet once it is made.'),
    }),
    UpdatePolicy: UPDATE_POLICY,
  },
  ['Type'],
);

const PARAMETER = record(
  'A parameter.',
  {
    Type: text('The kind of value.', [
      'String',
      'Number',
      'CommaDelimitedList',
      'List<Number>',
      'AWS::SSM::Parameter::Name',
      'AWS::SSM::Parameter::Value<String>',
      'AWS::SSM::Parameter::Value<List<String>>',
      'AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>',
      'AWS::EC2::KeyPair::KeyName',
      ...[
        'EC2::AvailabilityZone::Name',
        'EC2::Image::Id',
        'EC2::Instance::Id',
        'EC2::SecurityGroup::GroupName',
        'EC2::SecurityGroup::Id',
        'EC2::Subnet::Id',
        'EC2::Volume::Id',
        'EC2::VPC::Id',
        'Route53::HostedZone::Id',
      ].flatMap((name) => [`AWS::${name}`, `List<AWS::${name}>`]),
    ]),
    Default: text('The value to use when none is given.'),
    Description: text('Help text for the field.'),
    AllowedValues: list('The only values accepted.'),
    AllowedPattern: text('A regular expression that the whole value must match.'),
    ConstraintDescription: text('The message for a value that breaks a constraint.'),
    MinLength: number('The fewest characters.'),
    MaxLength: number('The most characters.'),
    MinValue: number('The smallest number.'),
    MaxValue: number('The largest number.'),
    NoEcho: flag('Masks the value.'),
  },
  ['Type'],
);

const OUTPUT = record(
  'An output.',
  {
    Value: text('The value to return.'),
    Description: text('What the value is.'),
    Condition: text('The output exists only when this condition holds.'),
    Export: record('Lets other stacks import the value.', { Name: text('Unique in the account and region.') }, [
      'Name',
    ]),
  },
  ['Value'],
);

/** Shaped as a resource type, so that the same code walks both. */
export const TEMPLATE: ResourceType = {
  typeName: 'Template',
  type: 'object',
  properties: {
    AWSTemplateFormatVersion: text('The version of the template language.', ['2010-09-09']),
    Description: text('What the template is for.'),
    Transform: text('The macros that rewrite the template before it is deployed.', [
      'AWS::LanguageExtensions',
      'AWS::Serverless-2016-10-31',
    ]),
    Metadata: record('Any data to keep with the template, such as the layout of its form.'),
    Parameters: named('The values to ask for.', PARAMETER),
    Rules: record('Checks on the values, made before anything is created.'),
    Mappings: record('Tables for `Fn::FindInMap`.'),
    Conditions: record('Named tests that switch resources, outputs and values on or off.'),
    Resources: named('What the stack creates.', RESOURCE),
    Outputs: named('What the stack returns.', OUTPUT),
  },
  required: ['Resources'],
  definitions: {},
  attributes: {},
  primaryIdentifier: [],
  refReturns: [],
};

export const PSEUDO_PARAMETERS: Readonly<Record<string, string>> = {
  'AWS::AccountId': "The id of the stack's account.",
  'AWS::NotificationARNs': "The ARNs of the stack's notification topics.",
  'AWS::NoValue': 'Leaves the property out.',
  'AWS::Partition': 'The partition of the region, such as `aws`.',
  'AWS::Region': "The stack's region.",
  'AWS::StackId': "The stack's ARN.",
  'AWS::StackName': "The stack's name.",
  'AWS::URLSuffix': 'The domain of AWS endpoints in the region, such as `amazonaws.com`.',
};
