// What EC2 demands of instances, their launch templates and their volumes, beyond their schemas.
import { callOf, FN } from '../../document/tree/functions.ts';
import type { Settings } from '../../query/settings.ts';
import {
  about,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  longest,
  matches,
  needs,
  ordered,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { is, some } from './tests.ts';

/** By type: the least and the most GiB. */
const SIZES = [
  ['gp2', 1, 16_384],
  ['gp3', 1, 65_536],
  ['io1', 4, 16_384],
  ['io2', 4, 65_536],
  ['standard', 1, 1024],
] as const;

const volume = (size: string): Fact[] => [
  ...SIZES.flatMap(([type, least, most]) => range(size, least, most, `VolumeType=${type}`)),
  ...range('Iops', 100, 64_000, 'VolumeType=io1'),
  ...range('Iops', 0, 80_000, 'VolumeType=gp3'),
  ...about(
    'Iops',
    (it) => it.number('Iops') > Math.max(3000, it.number(size) * 500),
    'It is at most 500 for each GiB',
    'VolumeType=gp3',
  ),
];

const THROUGHPUT: Fact[] = [
  ...range('Throughput', 125, 2000, 'VolumeType=gp3'),
  ...about(
    'Throughput',
    (it) => it.number('Throughput') * 4 > Number(it.text('Iops', '3000')),
    'It is at most a quarter of the Iops, which are 3,000 by default,',
    'VolumeType=gp3',
  ),
];

/** Graviton's families have a `g` right after their generation. */
export const isArm = (instanceType: string): boolean => /^(?:a1|[a-z]+\d+g[a-z]*)\./.test(instanceType);

/** By the name of the public parameter that gives the image. */
function hasOtherProcessor(it: Settings): boolean {
  const [, processor] = /\/aws\/service\/[^\s}]*?(arm64|x86_64|amd64)/.exec(it.value('ImageId')?.text ?? '') ?? [];
  const type = processor ? it.text('InstanceType') : '';
  return /^(?!mac)\w+\./.test(type) && isArm(type) !== (processor === 'arm64');
}

const isEncoded = (it: Settings): boolean => callOf(it.at('UserData').spot?.node)?.name === FN.Base64;

/** The limit is on the script, and its encoding takes four characters for three bytes. */
const SCRIPT_SIZE = about(
  'UserData',
  (it, on) => spelling(it, on, '').length > (isEncoded(it) ? 16_384 : 21_848),
  'A script has at most 16,384 bytes',
);

const ENCODED = about(
  'UserData',
  (it, on) => !isEncoded(it) && /[#<:]|\w \w/.test(spelling(it, on)),
  'It has to be encoded. Put it into Fn::Base64',
);

const LAUNCH: Fact[] = [
  ...about('InstanceType', hasOtherProcessor, 'The image is for another processor than this type has'),
  ...unique('BlockDeviceMappings', 'DeviceName'),
  ...within('BlockDeviceMappings.*.Ebs', volume('VolumeSize')),
];

const INSTANCE: Fact[] = [
  implies('EbsOptimized=true', 'InstanceType!=t1.*|t2.*'),
  implies('HibernationOptions.Configured=true', 'EnclaveOptions.Enabled!=true'),
  ...unique('NetworkInterfaces', 'DeviceIndex'),
  ...within(
    'NetworkInterfaces.*',
    implies('AssociatePublicIpAddress=true', 'DeviceIndex=0|'),
    atMostOne('Ipv6AddressCount Ipv6Addresses'),
  ),
  ...within('BlockDeviceMappings.*.Ebs', excludes('KmsKeyId', 'Encrypted=false')),
  ...range('CpuOptions.ThreadsPerCore', 1, 2),
];

const DEVICE = matches(
  'Device',
  /^(?:\/dev\/)?(?:sd|xvd|hd)[a-z]+\d*$/,
  'It is a name such as /dev/sdf, even where the system shows it as NVMe',
);

export const EC2_INSTANCES: Service = {
  inside: {
    'AWS::EC2::Instance AWS::AutoScaling::LaunchConfiguration': [...from('reports', ENCODED, LAUNCH)],
    'AWS::AutoScaling::LaunchConfiguration': [
      ...from('api', SCRIPT_SIZE, within('BlockDeviceMappings.*.Ebs', THROUGHPUT)),
    ],
    'AWS::EC2::Instance': [
      ...from(
        'api',
        INSTANCE,
        excludes('PrivateIpAddress Ipv6AddressCount Ipv6Addresses', 'NetworkInterfaces'),
        atMostOne('Ipv6AddressCount Ipv6Addresses'),
        implies('CreditSpecification.CPUCredits=unlimited', 'InstanceType=t*|'),
        implies('HostResourceGroupArn', 'Tenancy=host|'),
        avoids('IamInstanceProfile', /^arn:/, "It takes a profile's name, and not its ARN"),
        within('LaunchTemplate', exactlyOne('LaunchTemplateId LaunchTemplateName')),
      ),
      ...from(
        'reports',
        about(
          'NetworkInterfaces',
          (it, on) =>
            it.has(on) && !it.has('LaunchTemplate') && it.items(on).every((one) => one.number('DeviceIndex') > 0),
          'One of them has the DeviceIndex 0',
        ),
        about(
          'BlockDeviceMappings',
          (it, on) =>
            some(it, on, (one) => is(one, 'DeviceName', '/dev/xvda', '/dev/sda1') && is(one, 'Ebs.Encrypted', 'false')),
          'The root volume has to be encrypted',
          'HibernationOptions.Configured=true',
        ),
        implies('Tenancy=dedicated|host', 'InstanceType!=t2.*'),
        within(
          'NetworkInterfaces.*',
          excludes('SubnetId GroupSet PrivateIpAddress', 'NetworkInterfaceId'),
          implies('DeleteOnTermination=true', '!NetworkInterfaceId'),
        ),
        within('Volumes.*', DEVICE),
      ),
    ],
    'AWS::EC2::LaunchTemplate': [
      ...from(
        'api',
        avoids('LaunchTemplateName', /[^\w()./-]/, 'It has only letters, digits and ( ) . - / _'),
        longest('LaunchTemplateName', 128),
        within(
          'TagSpecifications.*',
          matches(
            'ResourceType',
            /^launch-template$/,
            "These are the template's own tags, of the type launch-template. Those of instances go into LaunchTemplateData",
          ),
        ),
        within(
          'LaunchTemplateData',
          SCRIPT_SIZE,
          atMostOne('InstanceType InstanceRequirements'),
          within(
            'InstanceRequirements',
            atMostOne('AllowedInstanceTypes ExcludedInstanceTypes'),
            within('VCpuCount MemoryMiB', ordered('Min Max')),
          ),
          ENCODED,
          // EC2 stores these, and refuses them when an instance or a group uses the template.
          warns(
            LAUNCH,
            INSTANCE,
            within('BlockDeviceMappings.*.Ebs', THROUGHPUT, excludes('Throughput', 'VolumeType!=gp3|')),
            within('IamInstanceProfile', atMostOne('Arn Name')),
          ),
        ),
      ),
      ...from(
        'api',
        matches('LaunchTemplateName', /.{3}/, 'A name has at least three characters'),
        range('LaunchTemplateData.MetadataOptions.HttpPutResponseHopLimit', 1, 64),
      ),
    ],
    'AWS::EC2::Volume': [
      ...from(
        'api',
        volume('Size'),
        THROUGHPUT,

        needs('Iops', 'VolumeType=io1|io2'),
        excludes('Iops Throughput', '!VolumeType & !SourceVolumeId'),
        implies('MultiAttachEnabled=true', 'VolumeType=io1|io2'),
      ),
      ...from('api', warns(about('Iops', (it, on) => it.number(on) < 3000, 'It is at least 3,000', 'VolumeType=gp3'))),
    ],
    'AWS::EC2::PlacementGroup': [
      ...from(
        'reports',
        excludes('PartitionCount', 'Strategy!=partition'),
        excludes('SpreadLevel', 'Strategy=cluster'),
        range('PartitionCount', 1, 7),
      ),
    ],
    'AWS::EC2::VolumeAttachment': [...from('reports', DEVICE)],
    'AWS::EC2::SpotFleet': [
      ...from('api', within('SpotFleetRequestConfigData', exactlyOne('LaunchSpecifications LaunchTemplateConfigs'))),
    ],
    'AWS::EC2::Instance AWS::EC2::LaunchTemplate AWS::AutoScaling::LaunchConfiguration': [
      ...from(
        'reports',
        within(
          'BlockDeviceMappings.* LaunchTemplateData.BlockDeviceMappings.*',
          warns(
            excludes('Ebs.Iops', 'Ebs.VolumeType=gp2|st1|sc1|standard'),
            about(
              'Ebs.VolumeSize',
              (it, on) =>
                /^\/dev\/(?:sd|xvd)[f-z]$/.test(it.text('DeviceName')) &&
                it.has('Ebs') &&
                !it.has(on) &&
                !it.has('Ebs.SnapshotId'),
              'A volume that the image does not bring needs a size or a snapshot',
            ),
          ),
        ),
      ),
      ...from(
        'api',
        within(
          'BlockDeviceMappings.* LaunchTemplateData.BlockDeviceMappings.*',
          about(
            'Ebs.VolumeType',
            (it, on) => is(it, on, 'st1', 'sc1'),
            'An instance cannot boot from this type',
            'DeviceName=/dev/xvda|/dev/sda1',
          ),
        ),
        warns(
          about(
            'SecurityGroupIds SecurityGroups LaunchTemplateData.SecurityGroupIds',
            (it, on) => it.known(on, () => true).length > 5,
            "An interface takes five groups, unless the account's quota was raised",
          ),
        ),
      ),
    ],
  },
};
