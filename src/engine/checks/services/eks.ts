import { isPublic } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import { isArm } from './ec2.instances.ts';
import {
  about,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  items,
  matches,
  needs,
  oneOf,
  spelling,
  together,
  warns,
  within,
} from './forms.ts';
import { having, usersOf } from './links.ts';
import type { Service } from './model.ts';
import { exitOf, inOneVpc, oneZone, SUBNETS_AND_GROUPS } from './placement.ts';
import { assumedBy } from './roles.ts';
import { byName, is, oneOrMany, some } from './tests.ts';

const [CLUSTER, SUBNET] = ['AWS::EKS::Cluster', 'AWS::EC2::Subnet'];
const AUTO_MODE = ['ComputeConfig', 'KubernetesNetworkConfig.ElasticLoadBalancing', 'StorageConfig.BlockStorage'];

const templateOf = (it: Settings): Settings =>
  it.follow('LaunchTemplate.Id', 'AWS::EC2::LaunchTemplate').at('LaunchTemplateData');
const clusterOf = (it: Settings): Settings => it.follow('ClusterName', CLUSTER);

/** It has nothing but AWS's own policies, and not the one that a node needs. */
function lacksNodePolicy(it: Settings, path: string): boolean {
  const [role, target] = [it.follow(path, 'AWS::IAM::Role'), it.target(path)];
  const arns = role.items('ManagedPolicyArns').map((one) => one.value()?.text ?? '');
  const hasOwn =
    role.has('Policies') ||
    ['Policy', 'ManagedPolicy', 'RolePolicy'].some((type) => usersOf(target, `AWS::IAM::${type}`).length > 0);
  return !hasOwn && arns.every((arn) => arn.includes(':aws:policy/') && !/WorkerNode|Administrator|\}$/.test(arn));
}

const minorOf = (it: Settings): number => Number(it.text('Version').split('.')[1] ?? NaN);

export const EKS: Service = {
  order: {
    'AWS::EKS::Nodegroup AWS::EKS::Addon AWS::EKS::FargateProfile AWS::EKS::AccessEntry': [
      byName('ClusterName', 'AWS::EKS::Cluster', 'Name'),
    ],
    'AWS::EKS::Addon': [
      {
        on: 'AddonName',
        needs: (it, self) =>
          is(it, 'AddonName', 'coredns', 'aws-ebs-csi-driver', 'metrics-server')
            ? ['Nodegroup', 'FargateProfile'].flatMap((type) =>
                having(self, `AWS::EKS::${type}`, 'ClusterName', it.value('ClusterName')?.text),
              )
            : undefined,
        says: 'This add-on stays degraded until there are nodes to run it.',
        source: 'reports',
      },
    ],
    'AWS::EKS::FargateProfile': [
      {
        on: 'ClusterName',
        needs(it, self) {
          const all = having(self, self.type, 'ClusterName', it.value('ClusterName')?.text);
          return all.slice(0, Math.max(all.indexOf(self), 0));
        },
        needsAll: true,
        says: 'A cluster makes one Fargate profile at a time.',
        source: 'reports',
      },
    ],
  },
  agreement: {
    'AWS::EKS::Cluster': [
      assumedBy('RoleArn', 'eks'),
      {
        each: 'ResourcesVpcConfig',
        on: 'SubnetIds',
        when: (it, self) => !it.of(self).has('OutpostConfig') && oneZone(it, 'SubnetIds'),
        says: 'A cluster needs two zones.',
        source: 'reports',
      },
      inOneVpc('ResourcesVpcConfig.SubnetIds.* ResourcesVpcConfig.SecurityGroupIds.*', SUBNETS_AND_GROUPS),
    ],
    'AWS::EKS::Nodegroup': [
      assumedBy('NodeRole', 'ec2'),
      inOneVpc('ClusterName Subnets.*', "The subnets have to be in the cluster's VPC."),
      ...from(
        'api',
        about(
          'LaunchTemplate',
          (it) =>
            templateOf(it).has('IamInstanceProfile') ||
            some(templateOf(it), 'NetworkInterfaces', (one) => one.has('SubnetId')) ||
            is(templateOf(it), 'InstanceMarketOptions.MarketType', 'spot'),
          'EKS sets the instance profile, the subnet and Spot itself, so the template cannot',
        ),
        about(
          'InstanceTypes',
          (it, on) => it.has(on) && templateOf(it).has('InstanceType'),
          'The group or its launch template names the type, but not both',
        ),
        about(
          'AmiType Version ReleaseVersion',
          (it, on) => it.has(on) && it.value(on)?.text !== 'CUSTOM' && templateOf(it).has('ImageId'),
          'It cannot be set where the launch template names an image',
        ),
        about(
          'AmiType',
          (it, on) => it.text(on).startsWith('AL2_') && minorOf(it.has('Version') ? it : clusterOf(it)) >= 33,
          'Amazon Linux 2 ends with Kubernetes 1.32',
        ),
        about('NodeRole', lacksNodePolicy, 'The role needs the policy AmazonEKSWorkerNodePolicy'),
        about(
          'Subnets.*',
          (it) => exitOf(it) === 'internet' && !it.follow('', SUBNET).isOn('MapPublicIpOnLaunch'),
          'A public subnet needs MapPublicIpOnLaunch',
          '!/LaunchTemplate',
        ),
      ),
      ...from(
        'api',
        about('Version', (it) => minorOf(it) > minorOf(clusterOf(it)), "It cannot be newer than the cluster's"),
      ),
      ...from(
        'reports',
        about(
          'LaunchTemplate',
          (it) => !templateOf(it).has('ImageId') && spelling(templateOf(it), 'UserData').trimStart().startsWith('#!'),
          'EKS adds to the user data of its own images, so that has to be MIME multi-part',
        ),
      ),
    ],
    'AWS::EKS::FargateProfile': [
      assumedBy('PodExecutionRoleArn', 'eks-fargate-pods'),
      ...from(
        'api',
        about('Subnets.*', (it) => exitOf(it) === 'internet', 'Pods on Fargate run only in private subnets'),
      ),
    ],
    'AWS::EKS::AccessEntry': [
      ...from(
        'api',
        about(
          'ClusterName',
          (it) => is(clusterOf(it), 'AccessConfig.AuthenticationMode', '', 'CONFIG_MAP'),
          'The cluster needs the AuthenticationMode API or API_AND_CONFIG_MAP',
        ),
      ),
    ],
    'AWS::EKS::PodIdentityAssociation': [
      assumedBy('RoleArn', 'pods.eks'),
      ...from(
        'api',
        about(
          'RoleArn',
          (it, on) => {
            const statements = oneOrMany(it.follow(on, 'AWS::IAM::Role'), 'AssumeRolePolicyDocument.Statement');
            return (
              statements.length > 0 &&
              !statements.some((one) =>
                oneOrMany(one, 'Action').some((action) => /TagSession|\*/.test(action.text(''))),
              )
            );
          },
          "The role's trust policy has to allow sts:TagSession too",
        ),
      ),
    ],
  },
  inside: {
    'AWS::EKS::Nodegroup': [
      {
        each: 'ScalingConfig',
        on: 'DesiredSize',
        when: (it) =>
          it.number('DesiredSize') < it.number('MinSize') || it.number('DesiredSize') > it.number('MaxSize'),
        says: 'It has to lie between MinSize and MaxSize.',
        source: 'reports',
      },
      ...from(
        'api',
        excludes('DiskSize RemoteAccess', 'LaunchTemplate'),
        needs('LaunchTemplate', 'AmiType=CUSTOM'),
        within('LaunchTemplate', exactlyOne('Id Name')),

        within('UpdateConfig', atMostOne('MaxUnavailable MaxUnavailablePercentage')),

        about(
          'Labels',
          (it, on) =>
            it.keys(on).some((key) => /^(?:node-role\.)?(?:kubernetes\.io|k8s\.io|eks\.amazonaws\.com)\//.test(key)),
          "Labels of kubernetes.io, k8s.io and eks.amazonaws.com are Kubernetes' and AWS's own",
        ),
        about(
          'InstanceTypes',
          (it, on) => some(it, on, (one) => isArm(one.text('')) !== it.text('AmiType').includes('ARM')),
          'A type has another processor than the AmiType, which is x86 by default,',
          'AmiType!=CUSTOM & !LaunchTemplate',
        ),
      ),
      ...from(
        'api',
        within(
          'ScalingConfig',
          about(
            'MinSize',
            (it, on) => !it.has('DesiredSize') && it.number(on) > it.number('MaxSize'),
            'It cannot be more than MaxSize',
          ),
        ),
      ),
    ],
    'AWS::EKS::Cluster': [
      ...from(
        'api',
        matches('Version', /^1\.\d\d+$/, 'It is a minor version of Kubernetes, such as "1.33"'),
        within(
          'ResourcesVpcConfig',
          implies('EndpointPublicAccess=false', 'EndpointPrivateAccess=true'),
          items('SecurityGroupIds', 0, 5),
          about(
            'PublicAccessCidrs.*',
            (it) => /^[\d.]+\/\d+$/.test(it.text('')) && !isPublic(it.text('')),
            'It cannot be a private range',
          ),
        ),
        within(
          'KubernetesNetworkConfig',
          excludes('ServiceIpv4Cidr', 'IpFamily=ipv6'),
          about(
            'ServiceIpv4Cidr',
            (it, on) => it.has(on) && (isPublic(it.text(on)) || !/\/(?:1[2-9]|2[0-4])$/.test(it.text(on))),
            'It is a private block from /12 to /24',
          ),
        ),
        about(
          'ComputeConfig',
          (it) => new Set(AUTO_MODE.map((part) => it.isOn(`${part}.Enabled`))).size > 1,
          'Auto Mode needs compute, load balancing and block storage all on, or all off',
        ),
        implies('ComputeConfig.Enabled=true', 'AccessConfig.AuthenticationMode=API*'),
        within('ComputeConfig', together('NodePools NodeRoleArn')),
        implies('AccessConfig.BootstrapClusterCreatorAdminPermissions=false', 'AccessConfig.AuthenticationMode=API*'),
        within('EncryptionConfig.*', oneOf('Resources.*', 'secrets')),
      ),
      ...from(
        'api',
        warns(
          about(
            'Version',
            (it) => minorOf(it) >= 10 && minorOf(it) < 29,
            'EKS no longer makes clusters of this version',
          ),
        ),
      ),
    ],
    'AWS::EKS::FargateProfile': [...from('api', items('Selectors', 1, 5))],
    'AWS::EKS::AccessEntry': [
      ...from(
        'api',
        excludes('KubernetesGroups Username', 'Type!=STANDARD|'),
        excludes('AccessPolicies', 'Type=EC2_LINUX|EC2_WINDOWS|FARGATE_LINUX'),
        avoids('KubernetesGroups.*', /^system:/, 'A group cannot start with system:. Use an access policy'),
        avoids(
          'Username',
          /^(?:system|eks|aws|amazon|iam):/,
          'A name cannot start with system:, eks:, aws:, amazon: or iam:',
        ),
        avoids(
          'PrincipalArn',
          /:assumed-role\/|:role\/aws-service-role\//,
          "It takes a user or a role, and no session or service's role",
        ),
        within(
          'AccessPolicies.*',
          avoids('PolicyArn', /^arn:[^:]*:iam:/, "It takes one of EKS's access policies, and none of IAM"),
          within('AccessScope', needs('Namespaces', 'Type=namespace'), excludes('Namespaces', 'Type=cluster')),
        ),
      ),
    ],
  },
};
