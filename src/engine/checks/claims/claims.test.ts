import { describe, expect, test } from 'vitest';
import { forecastOf, verdictsOf } from '../../impact/testing.ts';
import { Renderer } from '../../pipeline/render.ts';
import { loadType } from '../../resource-types/catalog.ts';
import { propertiesAlong } from '../../resource-types/property.ts';
import { recipeFrom } from '../../testing/rendering.ts';
import { checkRendering } from '../check.ts';
import { CLAIMS } from './table.ts';

const template = (resources) =>
  `Resources:\n${Object.entries(resources)
    .map(([id, text]) => `  ${id}: {Type: AWS::${text.replace(/ (.*)/s, ', Properties: {$1}')}}\n`)
    .join('')}`;

async function heldTwice(text, extras = []) {
  const rendering = await new Renderer().render({ ...recipeFrom(text), extras });
  const runs = ({ name }) => name === 'What only one resource can hold';
  const { findings, notChecked } = await checkRendering(rendering, { thorough: true, runs });
  expect(notChecked).toEqual([]);
  return findings.map(({ severity, message }) => `${severity} ${message}`);
}

const ELB = 'ElasticLoadBalancingV2';
const AROUND = {
  Api: 'ApiGateway::RestApi Name: a',
  Front: `${ELB}::LoadBalancer Type: application`,
  Back: `${ELB}::LoadBalancer Type: application`,
  Web: `${ELB}::Listener Port: 80, LoadBalancerArn: !Ref Front`,
};

/** `«a¦b»` is the second resource's fault, and what takes its place in the neighbour. */
test.each([
  [
    `${ELB}::ListenerRule Priority: 5, ListenerArn: !Ref Web`,
    `${ELB}::ListenerRule Priority: "5", ListenerArn: «!GetAtt Web.ListenerArn¦other»`,
  ],
  [
    `${ELB}::ListenerRule ListenerArn: !Ref Web, Actions: [{TargetGroupArn: g}]`,
    `${ELB}::Listener LoadBalancerArn: !Ref «Back¦Front», DefaultActions: [{ForwardConfig: {TargetGroups: [{TargetGroupArn: g}]}}]`,
  ],
  [
    'ApiGateway::Resource PathPart: "{order}", ParentId: !GetAtt Api.RootResourceId',
    'ApiGateway::Resource PathPart: "«{customer}¦customer»", ParentId: !GetAtt Api.RootResourceId',
  ],
  [
    'ApiGateway::Method HttpMethod: GET, ResourceId: r, RestApiId: a',
    'ApiGateway::Method HttpMethod: «GET¦PUT», ResourceId: r, RestApiId: a',
  ],
  [
    'AppSync::Resolver FieldName: save, TypeName: Mutation',
    'AppSync::Resolver FieldName: save, TypeName: «Mutation¦Query»',
  ],
  [
    'Route53::RecordSet Name: A.org, Type: A, HostedZoneId: z',
    'Route53::RecordSetGroup HostedZoneId: z, RecordSets: [{Name: a.org., Type: «A¦AAAA»}]',
  ],
  ['EC2::Subnet CidrBlock: 10.0.0.0/23, VpcId: v', 'EC2::Subnet CidrBlock: 10.0.«1¦2».0/24, VpcId: v'],
  [
    'EC2::NetworkAclEntry RuleNumber: 1, NetworkAclId: a',
    'EC2::NetworkAclEntry RuleNumber: 1, NetworkAclId: a, Egress: «false¦true»',
  ],
  [
    'EC2::Instance PrivateIpAddress: 10.0.0.4, SubnetId: s',
    'EC2::NetworkInterface PrivateIpAddress: 10.0.0.«4¦5», SubnetId: s',
  ],
  ['Route53::RecordSet Name: a.org, Type: A', 'Route53::RecordSet Name: a.org, Type: «CNAME¦TXT»'],
  [
    'EC2::VPCEndpoint ServiceName: s, PrivateDnsEnabled: true',
    'EC2::VPCEndpoint ServiceName: s, PrivateDnsEnabled: «true¦false»',
  ],
  [
    'EC2::VPCGatewayAttachment VpcId: v, InternetGatewayId: a',
    'EC2::VPCGatewayAttachment VpcId: v, «Internet¦Vpn»GatewayId: b',
  ],
  ['IAM::Role RoleName: App', 'IAM::Role RoleName: «app¦other»'],
  [
    'SecretsManager::SecretTargetAttachment SecretId: s, TargetId: a',
    'SecretsManager::SecretTargetAttachment SecretId: «s¦t», TargetId: b',
  ],
  ['GuardDuty::Detector Enable: true', '«GuardDuty::Detector¦SecurityHub::Hub» Tags: []'],
])('%s and %s', async (One, other) => {
  const [fault, neighbour] = ['$1', '$2'].map((pick) =>
    template({ ...AROUND, One, Two: other.replace(/«(.*)¦(.*)»/, pick) }),
  );
  expect(await heldTwice(fault)).toEqual([expect.stringMatching(/^error Two: .* and One has /)]);
  expect(await heldTwice(neighbour)).toEqual([]);
});

test('holders under different undecided conditions may be alternatives', async () => {
  const queue = (id, condition) =>
    `  ${id}: {Type: AWS::SQS::Queue, Condition: ${condition}, Properties: {QueueName: q}}\n`;
  const head =
    'Parameters: {P: {Type: String}}\nConditions: {A: !Equals [!Ref P, a], B: !Equals [!Ref P, b]}\nResources:\n';
  expect(await heldTwice(head + queue('One', 'A') + queue('Two', 'B'))).toEqual([]);
  expect(await heldTwice(head + queue('One', 'A') + queue('Two', 'A'))).toEqual([
    expect.stringMatching(/^warning Two/),
  ]);
});

test('a template that is nested twice claims twice what does not depend on its stack', async () => {
  const nested = 'CloudFormation::Stack TemplateURL: child.yaml';
  const named = (name) =>
    heldTwice(template({ A: nested, B: nested }), [
      { name: 'child.yaml', text: template({ Jobs: `SQS::Queue QueueName: ${name}` }) },
    ]);
  expect(await named('jobs')).toEqual([
    expect.stringMatching(/^error Jobs: QueueName is jobs, and A\/Jobs has it too/),
  ]);
  expect(await named('!Ref AWS::StackName')).toEqual([]);
});

test('a secret that is held twice is not shown', async () => {
  const Queue = 'SQS::Queue QueueName: !Ref P';
  const found = await heldTwice(
    `Parameters: {P: {Type: String, NoEcho: true, Default: hunter2}}\n${template({ A: Queue, B: Queue })}`,
  );
  expect(found).toHaveLength(1);
  expect(found[0]).not.toContain('hunter2');
});

describe('each row of the table', () => {
  const rows = Object.entries(CLAIMS).flatMap(([type, claims]) =>
    claims.flatMap((claim) => claim.on.split(' ').map((route) => ({ type, claim, route }))),
  );

  test.each(rows)('$type $route is in the schema, and refuses a second holder', async ({ type, claim, route }) => {
    const schema = await loadType(type);
    const steps = route
      .split('.')
      .filter(Boolean)
      .map((step) => (step === '*' ? 0 : step));
    const exists = (path) => propertiesAlong(schema, path).length > path.length;
    expect(exists(steps)).toBe(true);
    for (const near of claim.within?.match(/(?<![=(\w])\w[\w.]*/g) ?? [])
      expect(
        steps.some((_, at) => exists([...steps.slice(0, at), ...near.split('.')])),
        near,
      ).toBe(true);
    if (claim.heldFor || claim.contentWithout || claim.when || !route) return;
    const holding = (text) => ({
      Type: type,
      Properties: steps.reduceRight((inner, step) => (step === 0 ? [inner] : { [step]: inner }), text),
    });
    const added = async (text) =>
      verdictsOf(
        await forecastOf(
          ...[{}, { Two: holding(text) }].map((more) => JSON.stringify({ Resources: { One: holding('a'), ...more } })),
        ),
      );
    expect([await added('a'), await added('b')]).toEqual([
      { Two: claim.isDoubtful ? 'conditional' : 'refused' },
      { Two: 'add' },
    ]);
  });
});
