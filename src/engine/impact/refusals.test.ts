import { expect, test } from 'vitest';
import { gateFailures } from './gates.ts';
import { forecastOf, verdictsOf } from './testing.ts';

const ELB = 'AWS::ElasticLoadBalancingV2';
const rule = (id, priority, more = '') =>
  `  ${id}: {Type: ${ELB}::ListenerRule, ${more}Properties: {ListenerArn: !Ref Listener, Priority: ${priority}}}\n`;

const SHOP = `Resources:
  Balancer: {Type: ${ELB}::LoadBalancer, Properties: {Name: front}}
  Group: {Type: ${ELB}::TargetGroup, Properties: {Port: 8080}}
  Listener:
    Type: ${ELB}::Listener
    Properties: {LoadBalancerArn: !Ref Balancer, Port: 443, DefaultActions: [{TargetGroupArn: !Ref Group}]}
${rule('Five', 5)}${rule('Six', 6)}
  Api: {Type: AWS::ApiGateway::RestApi, Properties: {Name: shop}}
  User:
    Type: AWS::ApiGateway::Resource
    Properties: {RestApiId: !Ref Api, ParentId: !GetAtt Api.RootResourceId, PathPart: "{user}"}
  Get: {Type: AWS::ApiGateway::Method, Properties: {RestApiId: !Ref Api, HttpMethod: GET, ApiKeyRequired: false}}
  Release1: {Type: AWS::ApiGateway::Deployment, Properties: {RestApiId: !Ref Api}}
  Save: {Type: AWS::AppSync::Resolver, Properties: {ApiId: a, TypeName: Mutation, FieldName: save}}
  Worker: {Type: AWS::Lambda::Function, Properties: {Code: {S3Key: one.zip}, ReservedConcurrentExecutions: 1}}
  Version1: {Type: AWS::Lambda::Version, Properties: {FunctionName: !Ref Worker, Description: first, CodeSha256: hash}}
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: News}}
  Reader: {Type: AWS::SNS::Subscription, Properties: {TopicArn: !GetAtt Topic.TopicArn, Endpoint: !GetAtt Worker.Arn}}
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {DBInstanceClass: db.t3.small, Port: 5432, BackupRetentionPeriod: 7, DeletionProtection: true}
  Door: {Type: AWS::EC2::SecurityGroupIngress, Properties: {FromPort: !GetAtt Db.Endpoint.Port}}
  ClusterGroup: {Type: AWS::RDS::DBClusterParameterGroup, Properties: {Family: aurora-postgresql14}}
  Aurora:
    Type: AWS::RDS::DBCluster
    Properties: {Engine: aurora-postgresql, EngineVersion: "14.9", DBClusterParameterGroupName: !Ref ClusterGroup}
  Writer:
    Type: AWS::RDS::DBInstance
    Properties: {DBClusterIdentifier: !Ref Aurora, DBParameterGroupName: default.aurora-postgresql14}
  Cache: {Type: AWS::ElastiCache::ReplicationGroup, Properties: {Engine: redis, EngineVersion: "6.0", CacheParameterGroupName: ours}}
  Ledger:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: oracle-se2, EngineVersion: 19.0.0.0.ru-2023-01, DBParameterGroupName: default.oracle-se2-19}
  Blog:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, EngineVersion: 8.0.35, AllowMajorVersionUpgrade: true, OptionGroupName: "default:mysql-8-0"}
  Key: {Type: AWS::KMS::Key, Properties: {Enabled: false, EnableKeyRotation: false}}
  Thing: {Type: AWS::IoT::ThingType, Properties: {ThingTypeProperties: {ThingTypeDescription: lamp}}}
  Org: {Type: AWS::Organizations::Organization, Properties: {FeatureSet: CONSOLIDATED_BILLING}}
  Trail: {Type: AWS::CloudTrail::EventDataStore, Properties: {KmsKeyId: alias/old, RetentionPeriod: 90}}
  Secret: {Type: AWS::SecretsManager::Secret, Properties: {Description: login, GenerateSecretString: {PasswordLength: 16}}}
  Log: {Type: AWS::Logs::LogGroup, Properties: {RetentionInDays: 30}}
  Files:
    Type: AWS::S3::Bucket
    Properties: {LifecycleConfiguration: {Rules: [{Status: Enabled, Prefix: tmp/, ExpirationInDays: 100}]}}
`;

/** Each pair is a text of the template and what takes its place. */
const edited = (texts, before = SHOP) =>
  forecastOf(
    before,
    texts.reduce((text, old, at) => (at % 2 ? text : text.replace(old, texts[at + 1])), before),
  );

const NEW_FAMILY = ['Family: aurora-postgresql14', 'Family: aurora-postgresql15'];
const NEW_DEFAULT = ['default.aurora-postgresql14', 'default.aurora-postgresql15'];

test.each([
  ['a new balancer on the old target group', ['front', 'edge'], { Listener: 'refused', Five: 'replace' }],
  ['a new balancer with a new target group', ['front', 'edge', '8080', '8081'], { Listener: 'replace' }],
  [
    'priorities that are traded',
    [rule('Five', 5), rule('Five', 6), rule('Six', 6), rule('Six', 5)],
    { Five: 'refused', Six: 'refused' },
  ],
  ['a free priority', ['Priority: 5', 'Priority: 7'], { Five: 'modify' }],
  [
    'a priority that may not be free yet',
    ['Priority: 6', 'Priority: 7', 'Priority: 5', 'Priority: 6'],
    { Five: 'conditional', Six: 'modify' },
  ],
  [
    'a priority whose holder waits for the taker',
    [rule('Six', 6), rule('Six', 7, 'DependsOn: Five, '), 'Priority: 5', 'Priority: 6'],
    { Five: 'refused' },
  ],
  [
    'a priority that is freed first',
    ['Priority: 6', 'Priority: 7', rule('Five', 5), rule('Five', 6, 'DependsOn: Six, ')],
    { Five: 'modify' },
  ],
  ['two new rules with one priority', ['  Api:', `${rule('A', 9)}${rule('B', 9)}  Api:`], { A: 'add', B: 'refused' }],
  ['another variable part', ['{user}', '{userId}'], { User: 'refused' }],
  ['a fixed part for a variable', ['{user}', 'me'], { User: 'replace' }],
  ['a resolver under a new id', ['Save:', 'Store:'], { Store: 'refused' }],
  ["another field's resolver", ['Save:', 'Store:', 'save', 'store'], { Store: 'add' }],
  ['a version of the same function under a new id', ['Version1', 'Version2'], { Version2: 'refused' }],
  ["a version's description", ['first', 'second'], { Version1: 'refused' }],
  [
    'a version after a setting that it does not hold',
    ['first', 'second', 'Executions: 1', 'Executions: 2'],
    { Version1: 'refused' },
  ],
  [
    'a version of the same code under a new key',
    ['Version1', 'Version2', 'one.zip', 'two.zip'],
    { Version2: 'refused' },
  ],
  ['a version of new code', ['Version1', 'Version2', 'one.zip', 'two.zip', 'hash', 'other'], { Version2: 'add' }],
  ["a major version on the cluster's old group", ['14.9', '15.4', ...NEW_DEFAULT], { Aurora: 'refused' }],
  ["a major version on the instances' old group", ['14.9', '15.4', ...NEW_FAMILY], { Aurora: 'refused' }],
  ['a major version with new groups', ['14.9', '15.4', ...NEW_FAMILY, ...NEW_DEFAULT], { Aurora: 'interrupt' }],
  ['a new family without its version', NEW_FAMILY, { Aurora: 'refused' }],
  ['a minor version', ['14.9', '14.10', '"6.0"', '"6.2"'], { Aurora: 'interrupt', Cache: 'modify' }],
  ['a major version on the same group from elsewhere', ['"6.0"', '"7.0"'], { Cache: 'refused' }],
  ['a major version on another group from elsewhere', ['"6.0"', '"7.0"', 'ours', 'ours7'], { Cache: 'modify' }],
  [
    'a patch under a family with two numbers',
    ['2023-01', '2023-04', '8.0.35', '8.0.36'],
    { Ledger: 'interrupt', Blog: 'interrupt' },
  ],
  ['a major version on the old option group', ['8.0.35', '8.4.3'], { Blog: 'refused' }],
  ['another engine on the same group', ['Engine: redis', 'Engine: valkey'], { Cache: 'refused' }],
  [
    'another engine on its own group',
    ['Engine: redis', 'Engine: valkey', '"6.0"', '"8.0"', 'ours', 'default.valkey8'],
    { Cache: 'modify' },
  ],
  ['the rotation of a disabled key', ['Rotation: false', 'Rotation: true'], { Key: 'refused' }],
  [
    'the rotation of a key that is enabled',
    ['Rotation: false', 'Rotation: true', 'Enabled: false', 'Enabled: true'],
    { Key: 'modify' },
  ],
  [
    'what is fixed',
    ['lamp', 'bulb', 'CONSOLIDATED_BILLING', 'ALL', 'alias/old', 'alias/new'],
    { Thing: 'refused', Org: 'refused', Trail: 'refused' },
  ],
  ['an ARN that is read again', ['News', 'Olds'], { Reader: 'modify' }],
  ['a port that is read again', ['t3.small', 't3.large'], { Door: 'modify' }],
  ['a port that changes', ['5432', '5433'], { Door: 'replace' }],
])('%s', async (_, texts, verdicts) => expect(verdictsOf(await edited(texts))).toMatchObject(verdicts));

test('a change of code passes the gate for a pipeline', async () => {
  const forecast = await edited(['Version1', 'Version2', 'one.zip', 'two.zip', 'hash', 'other']);
  expect(gateFailures(forecast, ['risk'])).toEqual([]);
});

test('a refusal names its kind and the other party', async () => {
  const refusalOf = async (id, ...given) =>
    (await edited(...given)).resources.find((one) => one.id === id).reasons[0].refusal;
  const taken = (claim, id, fate, kind = 'taken') => ({ kind, claim, others: [{ id, fate }] });
  expect(await refusalOf('Five', [rule('Five', 5), rule('Five', 6), rule('Six', 6), rule('Six', 5)])).toEqual(
    taken('priority', 'Six', 'lets-go'),
  );
  expect(await refusalOf('Five', ['Priority: 5', 'Priority: 6'])).toEqual(taken('priority', 'Six', 'stays'));
  expect(await refusalOf('Store', ['Save:', 'Store:'])).toEqual(taken('place', 'Save', 'removed'));
  const retained = SHOP.replace('Save: {', 'Save: {DeletionPolicy: Retain, ');
  expect(await refusalOf('Store', ['Save:', 'Store:'], retained)).toEqual(taken('place', 'Save', 'retained'));
  expect(await refusalOf('User', ['{user}', '{id}'])).toEqual(taken('place', 'User', 'replaced', 'kept'));
  expect(await refusalOf('Key', ['Rotation: false', 'Rotation: true'])).toEqual({ kind: 'needs' });
});

test.each([
  ['a method under the old deployment', ['Required: false', 'Required: true'], ['Get not-deployed']],
  ['a method under a new deployment', ['Required: false', 'Required: true', 'Release1', 'Release2'], []],
  ['code under the old version', ['one.zip', 'two.zip'], ['Worker not-deployed']],
  ['a setting that no version holds', ['Executions: 1', 'Executions: 2'], []],
  ['a longer password', ['Length: 16', 'Length: 32'], ['Secret secret-regenerated']],
  ["a secret's description", ['login', 'sign-in'], []],
  ['a protected database that goes', [/ {2}Db:[^]*?Door.*\n/, ''], ['Db deletion-protected']],
  ['shorter retentions', ['Days: 30', 'Days: 7', 'Period: 7', 'Period: 0'], ['Db data-loss', 'Log data-loss']],
  ['longer retentions', ['RetentionInDays: 30', '', 'Period: 7', 'Period: 14'], []],
  ['a retention that is not known', ['Days: 30', 'Days: "{{resolve:ssm:days}}"'], ['Log data-loss']],
  ['objects that expire sooner', ['Days: 100', 'Days: 20'], ['Files data-loss']],
  ['more objects that expire', ['Prefix: tmp/, ', ''], ['Files data-loss']],
  ['fewer objects that expire later', ['tmp/', 'tmp/a/', 'Days: 100', 'Days: 200'], []],
])('flags: %s', async (_, texts, expected) => {
  const { resources } = await edited(texts);
  const flags = resources.flatMap(({ id, flags: own }) =>
    own.flatMap(({ code }) => (['security', 'likely-rename', 'data-kept'].includes(code) ? [] : `${id} ${code}`)),
  );
  expect(flags).toEqual(expected);
  for (const { verdict, dataLoss, retain } of resources)
    if (verdict === 'modify' && dataLoss) expect(retain).toBeUndefined();
});

test.each([
  ['Route53Resolver::ResolverEndpoint', 'ResolverEndpointType: IPV4', 'IPV4', 'IPV6', 'DUALSTACK'],
  ['Route53Resolver::ResolverEndpoint', 'Direction: INBOUND, Protocols: [Do53]', 'Do53', 'DoH', 'Do53, DoH'],
  [
    'Route53Resolver::ResolverEndpoint',
    'IpAddresses: [{Ip: a}], ResolverEndpointType: IPV4',
    /a.*IPV4/,
    'b}], ResolverEndpointType: DUALSTACK',
    'b}], ResolverEndpointType: IPV4',
  ],
  ['ApiGatewayV2::Stage', 'AutoDeploy: true', 'true', 'true, DeploymentId: a', 'false, DeploymentId: a'],
  ['Redshift::Cluster', 'NodeType: ra3.large, AutomatedSnapshotRetentionPeriod: 7', '7', '0', '1'],
  ['CloudTrail::EventDataStore', 'KmsKeyId: a, Name: n', 'KmsKeyId: a, Name: n', 'Name: n', 'KmsKeyId: a, Name: m'],
  ['DMS::Endpoint', 'S3Settings: {EncryptionMode: sse-s3}', 'sse-s3', 'sse-kms', 'sse-s3, BucketName: b'],
  ['Kendra::Index', 'DocumentMetadataConfigurations: [{Name: x}]', ': x', ': z', ': x}, {Name: z'],
  [
    'NetworkFirewall::Firewall',
    'SubnetMappings: [{SubnetId: s, IPAddressType: IPV4}]',
    'IPV4',
    'DUALSTACK',
    'IPV4}, {SubnetId: t',
  ],
  [
    'IoTAnalytics::Channel',
    'ChannelStorage: {CustomerManagedS3: {Bucket: x}}',
    /Customer.*x/,
    'ServiceManagedS3: {',
    'CustomerManagedS3: {Bucket: z',
  ],
])('%s with %s', async (type, properties, old, fault, neighbour) => {
  const of = (text) => `Resources:\n  It: {Type: AWS::${type}, Properties: {${text}}}\n`;
  const verdict = async (text) => verdictsOf(await forecastOf(of(properties), of(properties.replace(old, text)))).It;
  expect([await verdict(fault), await verdict(neighbour)]).toEqual(['refused', 'modify']);
});

test('an update in place to what creation refuses is refused, unless the deployed version breaks a rule too', async () => {
  const listener = (port, more = '') => `Resources:
  It:
    Type: ${ELB}::Listener
    Properties: {LoadBalancerArn: a, Protocol: HTTP, Port: ${port}, DefaultActions: [{Type: forward, TargetGroupArn: a}]${more}}\n`;
  const certificate = ', Certificates: [{CertificateArn: a}]';
  const verdict = async (...sides) => verdictsOf(await forecastOf(...sides)).It;
  expect(await verdict(listener(80), listener(80, certificate))).toBe('refused');
  expect(await verdict(listener(80, certificate), listener(81, certificate))).toBe('modify');
});
