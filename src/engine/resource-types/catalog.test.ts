import { describe, expect, it } from 'vitest';
import { loadType, loadTypes, typeNames } from './catalog.ts';
import { documentationUrl, propertyAt, updateRequires } from './property.ts';

describe('the catalog', () => {
  it('loads known types once and leaves out the others', async () => {
    const types = await loadTypes(['AWS::SQS::Queue', 'AWS::SQS::Queu', 'Custom::Thing', '__proto__', '../x::y']);
    expect([...types.keys()]).toEqual(['AWS::SQS::Queue']);
    expect(types.get('AWS::SQS::Queue')).toBe(await loadType('AWS::SQS::Queue'));
    expect(types.get('AWS::SQS::Queue')).toMatchObject({ stateful: true, attributes: { Arn: { type: 'string' } } });
  });

  it('has every type that it lists, with every reference defined', async () => {
    const names = await typeNames();
    const types = await loadTypes(names);
    expect(types.size).toBe(names.size);
    const dangling = [...types.values()].flatMap((type) =>
      [...JSON.stringify(type).matchAll(/"#\/definitions\/([^"]*)"/g)].filter(
        ([, name]) => !type.definitions[name].type,
      ),
    );
    expect(dangling).toEqual([]);
  });

  it.each([
    ['AWS::SQS::Queue', 'QueueName', 'replacement'],
    ['AWS::SQS::Queue', 'DelaySeconds', 'no-interruption'],
    ['AWS::SQS::Queue', 'RedrivePolicy.maxReceiveCount', 'no-interruption'],
    ['AWS::SQS::Queue', 'Nothing', undefined],
    ['AWS::EC2::Instance', 'InstanceType', 'conditional-replacement'],
    ['AWS::RDS::DBInstance', 'DBInstanceClass', 'some-interruption'],
    ['AWS::ECS::TaskDefinition', 'ContainerDefinitions.0.Image', 'replacement'],
    ['AWS::Batch::ComputeEnvironment', 'ComputeResources.SpotIamFleetRole', 'replacement'],
    ['AWS::Batch::ComputeEnvironment', 'ComputeResources.MaxvCpus', 'no-interruption'],
    ['AWS::ElasticLoadBalancing::LoadBalancer', 'Listeners.0.InstancePort', 'some-interruption'],
  ])('says what updating %s %s requires', async (name, path, expected) => {
    expect(updateRequires(await loadType(name), path.split('.'))).toBe(expected);
  });

  it.each([
    ['AWS::S3::Bucket', 'BucketName'],
    ['AWS::EC2::SecurityGroup', 'GroupName'],
    ['AWS::RDS::DBInstance', 'DBInstanceIdentifier'],
    ['AWS::SSM::Parameter', 'Name'],
    ['AWS::SNS::Topic', 'TopicName'],
    ['AWS::Lambda::Permission', undefined],
    ['AWS::EC2::Instance', undefined],
  ])('knows what names an %s', async (name, expected) => {
    expect((await loadType(name)).nameProperty).toBe(expected);
  });

  it('describes a nested property', async () => {
    const bucket = await loadType('AWS::S3::Bucket');
    const property = propertyAt(bucket, ['CorsConfiguration', 'CorsRules', 0, 'AllowedMethods']);
    expect(property).toMatchObject({ required: true, schema: { type: 'array', description: expect.any(String) } });
    expect(documentationUrl(bucket, property)).toMatch(
      /\/aws-properties-s3-bucket-corsrule\.html#cfn-s3-bucket-corsrule-allowedmethods$/,
    );
  });
});
