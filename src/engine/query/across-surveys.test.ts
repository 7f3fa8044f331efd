import { describe, expect, test } from 'vitest';
import { checkRendering } from '../checks/check.ts';
import { Renderer } from '../pipeline/render.ts';
import { DATA, realTemplates } from '../testing/data.ts';
import { recipeFrom } from '../testing/rendering.ts';
import { acrossSurveys } from './across-surveys.ts';
import { surveyOf } from './survey.ts';

const OPTIONS = { thorough: true, runs: ({ name }) => name === "The services' rules" };

async function said(renderer: Renderer, text: string, values) {
  const { findings, notChecked } = await checkRendering(await renderer.render(recipeFrom(text, { values })), OPTIONS);
  return [...findings.map(({ message }) => message), ...notChecked.map(({ reason }) => reason)];
}

const withSwitch = (resources: string) => `Parameters: {Mode: {Type: String, Default: good}}
Conditions: {Good: !Equals [!Ref Mode, good], Bad: !Not [!Condition Good]}
Resources:
${resources}`;

const GROUP = '{Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: a, VpcId: !Ref Vpc}}';
const VPCS = `  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
  Other: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.1.0.0/16}}
`;
const GATEWAY = `${VPCS}  Gateway: {Type: AWS::EC2::InternetGateway}
  Table: {Type: AWS::EC2::RouteTable, Properties: {VpcId: !Ref Vpc}}
  It: {Type: AWS::EC2::Route, Properties: {RouteTableId: !Ref Table, GatewayId: !Ref Gateway, DestinationCidrBlock: 0.0.0.0/0}`;
const ATTACHED = 'Type: AWS::EC2::VPCGatewayAttachment, Properties: {VpcId: !Ref Vpc, InternetGatewayId: !Ref Gateway}';

describe('a rule runs again on an unchanged resource', () => {
  test.each([
    [
      'when what it refers to changes',
      `${VPCS}  Group: ${GROUP}
  Subnet: {Type: AWS::EC2::Subnet, Properties: {VpcId: !If [Good, !Ref Vpc, !Ref Other]}}
  It: {Type: AWS::EC2::NetworkInterface, Properties: {SubnetId: !Ref Subnet, GroupSet: [!Ref Group]}}`,
    ],
    [
      'when a value that is handed to it changes',
      `${VPCS}  Group: ${GROUP}
  Stored: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !If [Good, !Ref Vpc, !Ref Other]}}
  Subnet: {Type: AWS::EC2::Subnet, Properties: {VpcId: !GetAtt Stored.Value}}
  It: {Type: AWS::EC2::NetworkInterface, Properties: {SubnetId: !Ref Subnet, GroupSet: [!Ref Group]}}`,
    ],
    [
      'when what it waits for changes',
      `${GATEWAY}, DependsOn: Middle}
  Attached: {${ATTACHED}}
  Middle: {Type: AWS::SQS::Queue, Properties: {QueueName: !If [Good, !Ref Attached, queue]}}`,
    ],
    [
      'when another resource comes to refer to the same one',
      `${GATEWAY}, DependsOn: Attached}
  Attached: {${ATTACHED.replace('!Ref Gateway', '!If [Good, !Ref Gateway, !Ref Second]')}}
  Second: {Type: AWS::EC2::InternetGateway}`,
    ],
    [
      'when an output comes to read it',
      `  It: {Type: AWS::ApiGateway::DomainName, Properties: {EndpointConfiguration: {Types: [REGIONAL]}}}
Outputs: {Name: {Condition: Bad, Value: !GetAtt It.DistributionDomainName}}`,
    ],
  ])('%s', async (_, resources) => {
    const [renderer, text] = [new Renderer(), withSwitch(resources)];
    const [good, bad] = [await said(renderer, text, {}), await said(renderer, text, { Mode: 'bad' })];
    expect(bad).not.toEqual(good);
    expect(bad).toEqual(await said(new Renderer(), text, { Mode: 'bad' }));
  });
});

test('an answer is kept while another resource changes', async () => {
  const text = withSwitch(
    '  A: {Type: AWS::SQS::Queue}\n  B: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Mode}}',
  );
  const [renderer, asked] = [new Renderer(), []];
  const answer = acrossSurveys(({ id }) => asked.push(id));
  for (const Mode of ['one', 'two']) {
    const { stack } = await renderer.render(recipeFrom(text, { values: { Mode } }));
    for (const resource of surveyOf(stack).own.values()) answer(resource);
  }
  expect(asked).toEqual(['A', 'B', 'B']);
});

test.skipIf(!DATA)('real templates get the same findings with other values as they do afresh', async () => {
  for (const { name, text } of realTemplates().filter((file) => file.text.length < 7000)) {
    const renderer = new Renderer();
    const fields = (await renderer.render(recipeFrom(text))).form?.fields ?? [];
    const choices = fields.flatMap(({ id, options }) => options.slice(-1).map((value) => ({ [id]: value })));
    for (const values of choices.length > 0 ? [{}, ...choices.slice(0, 4)] : [])
      expect(await said(renderer, text, values), name).toEqual(await said(new Renderer(), text, values));
  }
});
