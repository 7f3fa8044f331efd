import { describe, expect, test } from 'vitest';
import { stackOf } from '../review/testing.ts';
import { placeAt } from './place.ts';
import { ask } from './settings.ts';
import { alone } from './site.ts';
import { referrersOf, resourceAt, surveyOf } from './survey.ts';
import { valueOf } from './value.ts';
import { allAt } from './walk.ts';

const NETWORK = `Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
  A: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc, AvailabilityZone: eu-west-1a}}
  B: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc, AvailabilityZone: eu-west-1b}}
Outputs:
  Subnets: {Value: !Join [",", [!Ref A, !Ref B]], Export: {Name: subnets}}
`;
const SERVER = `Parameters:
  Subnets: {Type: CommaDelimitedList}
Resources:
  Server: {Type: AWS::EC2::Instance, Properties: {SubnetId: !Select [1, !Ref Subnets]}}
`;
const APP = `Parameters:
  Open: {Type: String}
  Word: {Type: String, NoEcho: true}
Conditions:
  Maybe: !Equals [!Ref Open, yes]
Resources:
  Network: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: network.yaml}}
  Servers:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: server.yaml, Parameters: {Subnets: !GetAtt Network.Outputs.Subnets}}
  Topic:
    Type: AWS::SNS::Topic
    Properties:
      TopicName: !If [Maybe, one, !Sub "two-\${Open}"]
      DisplayName: !Ref Word
      FifoTopic: true
      KmsMasterKeyId: "{{resolve:ssm:key}}"
  Maybe: {Type: AWS::SNS::Subscription, Condition: Maybe, Properties: {TopicArn: !Ref Topic}}
`;
const files = { 'network.yaml': NETWORK, 'server.yaml': SERVER };
const app = surveyOf(await stackOf(APP, { files, values: { Word: 'hunter2' }, revealSecrets: true }));
const at = (survey, id, route) => allAt(survey.resources.get(id).site, `Properties.${route}`);

describe('a value', () => {
  test('is read in each branch, with its unknown parts, its condition and its place', () => {
    const sites = at(app, 'Topic', 'TopicName');
    expect(sites.map((site) => [valueOf(site).text, valueOf(site).holes.length, site.when[0].value])).toEqual([
      ['one', 0, true],
      ['two-${Open}', 1, false],
    ]);
    expect(placeAt(sites[0].scope.stack, sites[0].path).range).toMatchObject({ line: 14, column: 30 });
  });

  test('knows that it is secret', () => expect(valueOf(at(app, 'Topic', 'DisplayName')[0]).secret).toBe(true));

  test('can be read without a stack', () => {
    const found = allAt(alone(app.resources.get('Topic').site.node), 'Properties.TopicName');
    expect(found.map(({ path }) => path.join('.'))).toEqual([
      'Properties.TopicName.Fn::If.1',
      'Properties.TopicName.Fn::If.2',
    ]);
  });
});

describe('a reference', () => {
  const importer = (list) =>
    stackOf(`Resources:\n  Server: {Type: AWS::EC2::Instance, Properties: {SubnetId: !Select [0, ${list}]}}`);

  test("is followed from one nested stack's output into another's list", () =>
    expect(resourceAt(at(app, 'Servers/Server', 'SubnetId')[0]).id).toBe('Network/B'));

  test('is followed through an import, to its place in the other stack', async () => {
    const survey = surveyOf(
      await importer('!Split [",", !ImportValue subnets]'),
      new Map([['net', await stackOf(NETWORK)]]),
    );
    const [site] = at(survey, 'Server', 'SubnetId');
    expect(resourceAt(site).id).toBe('net:A');
    expect(placeAt(site.scope.stack, site.path).range.line).toBe(6);
  });

  test('is not followed into a list whose length is not known', async () => {
    const survey = surveyOf(
      await importer('!Split [",", !ImportValue other]'),
      new Map([['net', await stackOf(NETWORK)]]),
    );
    expect(valueOf(at(survey, 'Server', 'SubnetId')[0]).text).toMatch(/^\$\{Select/);
  });

  test('is found from the resource that it names', () =>
    expect(referrersOf(app.resources.get('Network/B')).map(({ resource, route }) => `${resource.id} ${route}`)).toEqual(
      ['Servers Parameters.Subnets', 'Servers/Server SubnetId'],
    ));
});

describe('a question', () => {
  const about = (id, question) => ask((read) => question(read(app.resources.get(id).site).at('Properties')));

  test('is answered across resources', () => {
    const zone = (server) => server.follow('SubnetId', 'AWS::EC2::Subnet').text('AvailabilityZone');
    expect(about('Servers/Server', zone)).toBe('eu-west-1b');
    const vpc = app.resources.get('Network/Vpc');
    expect(about(vpc.id, (it) => it.naming(vpc, 'AWS::EC2::Subnet', 'VpcId').length)).toBe(2);
  });

  test.each([
    ['an undecided If', (topic) => topic.text('TopicName') === 'one'],
    ['a dynamic reference', (topic) => topic.text('KmsMasterKeyId') === 'key'],
    ['a resource that is not at hand', (topic) => topic.follow('KmsMasterKeyId', 'AWS::KMS::Key').has('KeySpec')],
    [
      'a resource that may not be created',
      (topic) => topic.naming(app.resources.get('Topic'), 'AWS::SNS::Subscription', 'TopicArn').length > 0,
    ],
  ])('has no answer where it rests on %s', (_, question) => {
    expect(about('Topic', question)).toBeUndefined();
    expect(about('Topic', (topic) => topic.isOn('FifoTopic') || question(topic))).toBe(true);
  });
});
