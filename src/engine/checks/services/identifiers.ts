// Whether a reference gives the kind of id that its property takes, which the property's name tells in any type.
import { FN } from '../../document/tree/functions.ts';
import type { Settings } from '../../query/settings.ts';
import { refAtStart, startsWithName } from './arns.ts';
import { about, from, matches, warns, within, type Fact } from './forms.ts';
import type { Service } from './model.ts';

/** What a `Ref` to one of these gives is its own id, and never that of another kind of resource. */
const PLAIN =
  /^AWS::(?:EC2::(?:VPC|Subnet|SecurityGroup|Route(?:Table)?|(?:Internet|Nat|Transit|VPN)Gateway|EIP|Instance|LaunchTemplate|Network(?:Acl|Interface)|VPC(?:PeeringConnection|GatewayAttachment)|Volume)|ElasticLoadBalancingV2::\w+|IAM::(?:Role|InstanceProfile)|Lambda::Function|ApiGateway::(?:RestApi|Resource|Deployment|Method|Stage|Authorizer)|ApiGatewayV2::Api|ECS::(?:Cluster|Service|TaskDefinition)|AutoScaling::(?:AutoScalingGroup|LaunchConfiguration)|EFS::(?:FileSystem|AccessPoint)|RDS::DBSubnetGroup|Route53::HostedZone|CloudFront::Distribution)$/;

/** Their keys are the author's own, and mean nothing to the service. */
const FREE =
  /Variables|Parameters?$|Tags|Input|Definition$|Substitutions|Arguments|Content|Body|Document|Options$|^Configuration$|Attributes|Properties|Overrides$|Environment$|^Data$/;

/** The keys, the types that they take, the attributes that give it (`Ref` among them), and what it is. */
const KINDS: readonly (readonly [RegExp, string, string, string])[] = [
  [/^(?:Peer)?V(?:pc|PC)(?:Id)?$/, 'EC2::VPC', 'Ref VpcId', "a VPC's id"],
  [/^(?:Subnet(?:Id)?s?|VPCZoneIdentifier)$/, 'EC2::Subnet', 'Ref SubnetId', "a subnet's id"],
  [
    /^(?:(?:Vpc|VPC|Source|Destination)?SecurityGroup(?:Id)?s?|GroupSet)$/,
    'EC2::SecurityGroup',
    'Ref GroupId Id',
    "a security group's id",
  ],
  [/^RouteTableIds?$/, 'EC2::RouteTable', 'Ref RouteTableId', "a route table's id"],
  [/^InternetGatewayId$/, 'EC2::InternetGateway', 'Ref InternetGatewayId', "an internet gateway's id"],
  [/^AllocationId$/, 'EC2::EIP', 'AllocationId', "an elastic address's allocation"],
  [/^LaunchTemplateId$/, 'EC2::LaunchTemplate', 'Ref LaunchTemplateId', "a launch template's id"],
  [/^LaunchTemplateName$/, 'EC2::LaunchTemplate', '', "a launch template's name. Use LaunchTemplateId"],
  [/^LaunchConfigurationName$/, 'AutoScaling::LaunchConfiguration', 'Ref', "a launch configuration's name"],
  [/^TargetGroup(?:Arn|ARNs)$/, 'ElasticLoadBalancingV2::TargetGroup', 'Ref TargetGroupArn', "a target group's ARN"],
  [/^ListenerArn$/, 'ElasticLoadBalancingV2::Listener', 'Ref ListenerArn', "a listener's ARN"],
  [
    /^(?:Network)?LoadBalancerArns?$/,
    'ElasticLoadBalancingV2::LoadBalancer',
    'Ref LoadBalancerArn',
    "a balancer's ARN",
  ],
  [/^DBSubnetGroupName$/, 'RDS::DBSubnetGroup', 'Ref', "a subnet group's name"],
  [/^RestApiId$/, 'ApiGateway::RestApi', 'Ref RestApiId', "a REST API's id"],
  [/^DeploymentId$/, 'ApiGateway::Deployment', 'Ref DeploymentId', "a deployment's id"],
  [/^TaskDefinition(?:Arn)?$/, 'ECS::TaskDefinition', 'Ref TaskDefinitionArn', 'a task definition'],
  [/^(?:Filesystem|FileSystem)Id$/, 'EFS::FileSystem', 'Ref FileSystemId Arn', "a file system's id"],
];

/** Other types may serve here too, but these only by the attributes that are listed. */
const ATTRIBUTES: typeof KINDS = [
  [/^ApiId$/, 'AppSync::GraphQLApi', 'ApiId', "an API's id"],
  [/^DataSourceName$/, 'AppSync::DataSource', 'Name', "a data source's name"],
  [/^Functions$/, 'AppSync::FunctionConfiguration', 'FunctionId', "a function's id"],
  [/^RegistryArn$/, 'ServiceDiscovery::Service', 'Arn', "a registry's ARN"],
  [/^AccessPointId$/, 'EFS::AccessPoint', 'Ref AccessPointId', "an access point's id"],
  [
    /^(?:Resource)?Arn$/,
    'WAFv2::(?:IPSet|RegexPatternSet|RuleGroup|WebACL)|EFS::AccessPoint|IAM::InstanceProfile',
    'Arn',
    'an ARN',
  ],
];

const API_RESOURCE = [
  /^(?:ParentId|ResourceId)$/,
  'ApiGateway::RestApi',
  'RootResourceId',
  "the id of an API's resource",
] as const;

/** The key that a value stands under. Empty where it is the author's own. */
const keyOf = (it: Settings): string => {
  const route = it.spot?.path.slice(3).filter((step) => typeof step === 'string' && step !== FN.If) ?? [];
  return route.slice(0, -1).some((key) => FREE.test(String(key))) ? '' : String(route.at(-1));
};

function gives([keys, types, attributes, what]: (typeof KINDS)[number], isOnlyType: boolean): Fact {
  const [fitting, form] = [attributes.split(' ').filter(Boolean), new RegExp(`^AWS::(?:${types})$`)];
  const way = fitting[0] ? `, which ${fitting[0] === 'Ref' ? 'a Ref' : `GetAtt with ${fitting[0]}`} gives` : '';
  return {
    each: '**',
    on: '',
    when(it) {
      const target = keys.test(keyOf(it)) ? it.target() : undefined;
      if (!target) return false;
      const attribute = it.value()?.text.slice(target.id.length + 3, -1) || 'Ref';
      if (form.test(target.type)) return !fitting.includes(attribute);
      return (
        isOnlyType &&
        PLAIN.test(target.type) &&
        /^(?:Ref|Id|Arn|GroupId)$/.test(attribute) &&
        `${target.id} is an ${target.type}.`
      );
    },
    says: `It takes ${what}${way}.`,
  };
}

/** Where the default VPC may be meant, a name serves too. */
const groupWithoutVpc = (names: string): Fact[] =>
  about(
    names,
    (it, on) =>
      !it.follow(on, 'AWS::EC2::SecurityGroup').at('VpcId').spot && it.value(on)?.text === `\${${it.target(on)?.id}}`,
    'A Ref to a group without a VpcId gives its name. Use GetAtt with GroupId',
  );

/** In spite of their keys, these take a name or an id too. */
const TAKES_NAME = /^(?:TaskRole|ExecutionRole|TargetFunction|Function|JobRole)Arn$|Key|Cluster/;

const LACKS_ARN: Fact = {
  each: '**',
  on: '',
  when(it, self) {
    const key = keyOf(it);
    if (!/(?:Arn|ARN)s?$|^Credentials$/.test(key) || TAKES_NAME.test(key)) return false;
    const text = it.value()?.text;
    const { id, type = '' } = refAtStart(self, text) ?? {};
    const isName = startsWithName(self, text) || /^AWS::ApiGateway(?:::RestApi|V2::Api)$/.test(type);
    return isName && `A Ref to ${id} gives a name or an id.`;
  },
  says: 'By its name, the property takes an ARN.',
  isDoubtful: true,
};

/** Functions, tables, streams and buses are left out, because many properties take either for them. */
const LACKS_NAME: Fact = {
  each: '**',
  on: '',
  when(it) {
    const noun = /(Bucket|Role|User|Group|Queue|Vault|Repository|Alarm)Names?$/.exec(keyOf(it))?.[1];
    return !!noun && it.target()?.type.endsWith(noun) && it.value()?.text.endsWith('Arn}');
  },
  says: 'By its name, the property takes a name, and this is an ARN.',
  isDoubtful: true,
};

const LACKS_BLOCK: Fact = {
  each: '**',
  on: '',
  when: (it) =>
    /^(?:CidrIp|(?:Destination)?CidrBlock)$/.test(keyOf(it)) &&
    PLAIN.test(it.target()?.type ?? '') &&
    !/Cidr/.test(it.value()?.text.replace(/^[^.]*/, '') ?? ''),
  says: "It takes a block, such as a VPC's CidrBlock, or an address with /32 after it.",
};

const KEY_NAMES = ['KmsKeyId', 'KMSKeyId', 'KmsMasterKeyId', 'KMSMasterKeyID', 'KmsKeyIdentifier'].flatMap((key) => [
  key,
  `*.${key}`,
]);

export const IDENTIFIERS: Service = {
  agreement: {
    '*': [
      ...from(
        'reference',
        KINDS.map((kind) => gives(kind, true)),
        ATTRIBUTES.map((kind) => gives(kind, false)),
      ),
      ...from('reports', LACKS_ARN, LACKS_NAME, LACKS_BLOCK),
    ],
    'AWS::EC2::SecurityGroupIngress AWS::EC2::SecurityGroup AWS::EC2::LaunchTemplate AWS::ElasticLoadBalancingV2::LoadBalancer':
      [
        ...from(
          'reference',
          warns(
            groupWithoutVpc('GroupId SourceSecurityGroupId SecurityGroups.* LaunchTemplateData.SecurityGroupIds.*'),
            within('SecurityGroupIngress.*', groupWithoutVpc('SourceSecurityGroupId')),
          ),
        ),
      ],
    'AWS::ApiGateway::Method AWS::ApiGateway::Resource': from('reference', {
      ...gives(API_RESOURCE, false),
      each: 'ParentId ResourceId',
    }),
    'AWS::EC2::Instance': [
      ...from(
        'reports',
        about(
          'IamInstanceProfile',
          (it, on) => it.target(on)?.type === 'AWS::IAM::InstanceProfile' && it.value(on)?.text.endsWith('.Arn}'),
          "It takes a profile's name, which a Ref gives",
        ),
      ),
    ],
    'AWS::EC2::LaunchTemplate AWS::AutoScaling::LaunchConfiguration': [
      ...from(
        'reports',
        about(
          'IamInstanceProfile LaunchTemplateData.IamInstanceProfile.Name LaunchTemplateData.IamInstanceProfile.Arn',
          (it, on) =>
            it.target(on)?.type === 'AWS::IAM::Role' &&
            (!it.follow(on, 'AWS::IAM::Role').has('RoleName') || it.value(on)?.text.endsWith('.Arn}')),
          'It takes an instance profile, and not a role',
        ),
      ),
    ],
  },
  inside: {
    '*': [
      ...from(
        'api',
        warns(
          within(
            KEY_NAMES.join(' '),
            matches(
              '',
              /^(?:arn:|alias\/|mrk-|[\da-f]{8}-|AWS_OWNED|auto$)/i,
              'A key is named by its id, its ARN, or an alias that starts with alias/',
            ),
          ),
        ),
      ),
    ],
  },
};
