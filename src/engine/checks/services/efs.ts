import { blockCovers } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import { about, exactlyOne, excludes, from, inRegion, items, within } from './forms.ts';
import { madeWith, usersOf } from './links.ts';
import type { Service } from './model.ts';
import { inOneVpc, SUBNETS_AND_GROUPS, zoneOf, zonesDiffer, zoneText } from './placement.ts';
import { forbids, is, requires } from './tests.ts';

const TRANSITIONS = ['TransitionToIA', 'TransitionToArchive', 'TransitionToPrimaryStorageClass'];

/** Of each policy that has this transition. */
const daysTo = (it: Settings, key: string): number[] =>
  it.known('LifecyclePolicies', (one) => (one.has(key) ? Number(/\d+/.exec(one.text(key))?.[0]) : undefined));

export const EFS: Service = {
  order: {
    'AWS::DataSync::LocationEFS': [
      {
        on: 'EfsFilesystemArn',
        needs: (it, self) =>
          usersOf(madeWith(self, it, 'EfsFilesystemArn', 'AWS::EFS::FileSystem'), 'AWS::EFS::MountTarget'),
        says: 'A location needs a mount target of its file system.',
        source: 'reports',
      },
    ],
  },
  agreement: {
    'AWS::EFS::MountTarget': [
      inOneVpc('SubnetId SecurityGroups.*', SUBNETS_AND_GROUPS),
      ...from(
        'api',
        about(
          'SubnetId',
          (it, on) =>
            zonesDiffer(
              zoneOf(it, on),
              zoneText(it.follow('FileSystemId', 'AWS::EFS::FileSystem').value('AvailabilityZoneName')),
            ),
          "It has to be in the file system's one zone",
        ),
        about(
          'IpAddress',
          (it, on) =>
            it.has(on) && !blockCovers(it.follow('SubnetId', 'AWS::EC2::Subnet').text('CidrBlock'), it.text(on)),
          "It has to lie in the subnet's block",
        ),
      ),
      {
        on: 'SubnetId',
        when(it, self) {
          const [first = self] = usersOf(it.target('FileSystemId'), self.type);
          const [ours, theirs] = [it, it.of(first)].map((one) =>
            one.follow('SubnetId', 'AWS::EC2::Subnet').target('VpcId'),
          );
          return ours && theirs && ours !== theirs;
        },
        says: 'The mount targets of a file system are all in one VPC.',
        source: 'api',
      },
    ],
  },
  inside: {
    'AWS::EFS::FileSystem': [
      ...forbids('KmsKeyId', (it) => !it.isOn('Encrypted'), 'A key needs Encrypted to be true.', 'api'),
      ...requires(
        'ProvisionedThroughputInMibps',
        (it) => is(it, 'ThroughputMode', 'provisioned'),
        'The mode provisioned needs it.',
        'api',
      ),
      {
        on: 'PerformanceMode',
        when: (it) =>
          is(it, 'PerformanceMode', 'maxIO') && (is(it, 'ThroughputMode', 'elastic') || it.has('AvailabilityZoneName')),
        says: 'maxIO does not go with elastic throughput, or with one zone.',
        source: 'reports',
      },
      ...from(
        'api',
        excludes('ProvisionedThroughputInMibps', 'ThroughputMode!=provisioned'),
        inRegion('KmsKeyId'),
        within('LifecyclePolicies.*', exactlyOne(TRANSITIONS.join(' '))),
        about(
          'LifecyclePolicies',
          (it) => TRANSITIONS.some((key) => daysTo(it, key).length > 1),
          'Each transition is listed once',
        ),
        about(
          'LifecyclePolicies',
          (it) =>
            daysTo(it, 'TransitionToArchive').some((days) =>
              daysTo(it, 'TransitionToIA').some((earlier) => earlier >= days),
            ),
          'Files go to the archive later than to infrequent access',
        ),
        about(
          'LifecyclePolicies',
          (it) =>
            daysTo(it, 'TransitionToArchive').length > 0 &&
            (is(it, 'ThroughputMode', '', 'bursting') || is(it, 'PerformanceMode', 'maxIO')),
          'The archive needs elastic throughput, and the mode generalPurpose',
        ),
      ),
    ],
    'AWS::EFS::MountTarget': [...from('api', items('SecurityGroups', 0, 5))],
  },
};
