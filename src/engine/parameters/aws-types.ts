import type { ParameterType } from './parameter.ts';

export interface Format {
  /** With its article. */
  readonly noun: string;
  readonly example: string;
  /** Only a hint: CloudFormation checks that the thing exists, not how it is spelled. */
  readonly shape: RegExp;
}

const id = (noun: string, prefix: string): Format => ({
  noun,
  example: `${prefix}-0123456789abcdef0`,
  shape: new RegExp(`^${prefix}-(?:[0-9a-f]{8}|[0-9a-f]{17})$`),
});

const STORE_KEY: Format = { noun: 'a Parameter Store key', example: '/app/setting', shape: /^[\w./:-]+$/ };

export const AWS_TYPES: ReadonlyMap<string, Format> = new Map([
  [
    'AWS::EC2::AvailabilityZone::Name',
    { noun: 'an Availability Zone', example: 'us-east-1a', shape: /^[a-z]{2,4}-[a-z\d-]+\d[a-z\d-]*[a-z\d]$/ },
  ],
  ['AWS::EC2::Image::Id', id('an image id', 'ami')],
  ['AWS::EC2::Instance::Id', id('an instance id', 'i')],
  ['AWS::EC2::KeyPair::KeyName', { noun: 'a key pair name', example: 'my-key-pair', shape: /^[ -~]{1,255}$/ }],
  [
    'AWS::EC2::SecurityGroup::GroupName',
    { noun: 'a security group name', example: 'my-security-group', shape: /^[\w .:/()#,@[\]+=&;{}!$*-]+$/ },
  ],
  ['AWS::EC2::SecurityGroup::Id', id('a security group id', 'sg')],
  ['AWS::EC2::Subnet::Id', id('a subnet id', 'subnet')],
  ['AWS::EC2::Volume::Id', id('a volume id', 'vol')],
  ['AWS::EC2::VPC::Id', id('a VPC id', 'vpc')],
  [
    'AWS::Route53::HostedZone::Id',
    { noun: 'a hosted zone id', example: 'Z0123456789ABCDEFGHIJ', shape: /^Z[A-Z\d]+$/ },
  ],
  ['AWS::SSM::Parameter::Name', STORE_KEY],
]);

/** The format of what is entered, where it names something in the account. */
export const formatOf = ({ itemType, isStored }: ParameterType): Format | undefined =>
  isStored ? STORE_KEY : AWS_TYPES.get(itemType);
