import type { Settings } from '../../query/settings.ts';
import { about, excludes, from, implies, needs, ordered, within } from './forms.ts';
import { attachedTo, isElsewhere, madeWith, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { hasGroupInNewVpc, inOneVpc, oneZone, SUBNETS_AND_GROUPS, zoneIn, zoneOf, zonesDiffer } from './placement.ts';
import { assumedBy } from './roles.ts';
import { generatedWithout, readsSecret, resolvesByName } from './secrets.ts';
import { byName, doubtful, forbids, is, isOtherThan, requires } from './tests.ts';
import { windowRules } from './windows.ts';

const [INSTANCE, CLUSTER] = ['AWS::RDS::DBInstance', 'AWS::RDS::DBCluster'];
const SUBNETS = 'AWS::RDS::DBSubnetGroup';

/** For each engine whose families follow its versions: the part of a version that a family ends in. */
const FAMILY_VERSIONS: ReadonlyMap<string, RegExp> = new Map([
  ['mysql', /^\d+\.\d+/],
  ['mariadb', /^\d+\.\d+/],
  ['aurora-mysql', /^\d+\.\d+/],
  ['postgres', /^(?:9\.\d+|\d+)/],
  ['aurora-postgresql', /^(?:9\.\d+|\d+)/],
  ['docdb', /^\d+\.\d+/],
  ['neptune', /^1\.[2-9]/],
]);

function familyFault(database: Settings, family: string, only: string): string | false {
  const engine = database.text('Engine', only).toLowerCase();
  const form = FAMILY_VERSIONS.get(engine);
  if (!form || family === '') return false;
  const [, name, number] = /^(\D*)(.*)$/.exec(family.toLowerCase()) ?? [];
  const version = form.exec(database.sure((one) => one.text('EngineVersion')) ?? '')?.[0];
  return (
    (name !== engine || (version !== undefined && version !== number)) &&
    `The family ${family} is not for ${engine}${version ? ` ${version}` : ''}.`
  );
}

/** An instance of a cluster has the cluster's version. */
const versionedBy = (it: Settings): Settings =>
  !it.has('EngineVersion') && it.target('DBClusterIdentifier')?.type === CLUSTER
    ? it.follow('DBClusterIdentifier', CLUSTER)
    : it;

/** `only` is the engine of a type that has no other. */
const family = (on: string, type: string, only = ''): Rule => ({
  on,
  when: (it) =>
    familyFault(
      versionedBy(it),
      it.target(on) ? it.follow(on, type).text('Family') : (/^default\.(.+)$/.exec(it.text(on))?.[1] ?? ''),
      only,
    ),
  says: 'A parameter group has to fit the engine and its version.',
  source: 'reports',
});

const SOURCES = [
  'DBSnapshotIdentifier',
  'SnapshotIdentifier',
  'DBClusterSnapshotIdentifier',
  'SourceDBInstanceIdentifier',
  'SourceDBClusterIdentifier',
  'SourceDbiResourceId',
  'SourceDbClusterResourceId',
  'SourceDBInstanceAutomatedBackupsArn',
  'ReplicationSourceIdentifier',
  'GlobalClusterIdentifier',
];
export const isFresh = (it: Settings): boolean => !SOURCES.some((key) => it.has(key));
const isAlone = (it: Settings): boolean =>
  isFresh(it) && !isInCluster(it) && it.has('Engine') && !it.text('Engine').startsWith('aurora');
const isInCluster = (it: Settings): boolean => it.has('DBClusterIdentifier');
const SET_ON_CLUSTER = 'In a cluster, it is set on the cluster.';
const isOpenSource = (it: Settings): boolean => is(it, 'Engine', 'mysql', 'mariadb', 'postgres');

/** By engine: the logs of other engines, which it refuses. */
const FOREIGN_LOGS: ReadonlyMap<string, readonly string[]> = new Map([
  ['postgres', ['audit', 'error', 'general', 'slowquery']],
  ['aurora-postgresql', ['audit', 'error', 'general', 'slowquery', 'upgrade']],
  ['mysql', ['postgresql', 'upgrade', 'slow-query', 'slow_query', 'slow']],
  ['mariadb', ['postgresql', 'upgrade', 'slow-query', 'slow_query', 'slow']],
  ['aurora-mysql', ['postgresql', 'upgrade', 'slow-query', 'slow_query', 'slow']],
]);

const sourceOf = (replica: Settings): Settings => replica.follow('SourceDBInstanceIdentifier', INSTANCE);

export const RDS: Service = {
  order: {
    [`${INSTANCE} ${CLUSTER}`]: [byName('DBSubnetGroupName', SUBNETS, 'DBSubnetGroupName')],
    [INSTANCE]: [
      byName('DBClusterIdentifier', CLUSTER, 'DBClusterIdentifier'),
      byName('SourceDBInstanceIdentifier', INSTANCE, 'DBInstanceIdentifier'),
      byName('DBParameterGroupName', 'AWS::RDS::DBParameterGroup', 'DBParameterGroupName'),
      {
        on: 'PubliclyAccessible',
        needs(it, self) {
          const vpc =
            it.isOn('PubliclyAccessible') &&
            it.follow('DBSubnetGroupName', SUBNETS).items('SubnetIds')[0]?.follow('', 'AWS::EC2::Subnet');
          return vpc
            ? attachedTo(madeWith(self, vpc, 'VpcId', 'AWS::EC2::VPC'), 'AWS::EC2::VPCGatewayAttachment', 'VpcId')
            : undefined;
        },
        ifNone: 'Its VPC has no internet gateway.',
        says: 'A public database needs one to be attached.',
        source: 'reports',
      },
    ],
    [CLUSTER]: [
      byName('DBClusterParameterGroupName', 'AWS::RDS::DBClusterParameterGroup', 'DBClusterParameterGroupName'),
    ],
    'AWS::RDS::DBProxyTargetGroup': [
      {
        each: 'DBClusterIdentifiers.*',
        on: '',
        needs: (it, self) => usersOf(madeWith(self, it, '', CLUSTER), INSTANCE),
        says: 'A proxy needs an instance in the cluster.',
        source: 'reports',
      },
    ],
    [`${INSTANCE} ${CLUSTER} AWS::DocDB::DBCluster AWS::Redshift::Cluster`]: [...resolvesByName('MasterUserPassword')],
  },
  agreement: {
    [`${SUBNETS} AWS::DocDB::DBSubnetGroup AWS::Neptune::DBSubnetGroup AWS::DMS::ReplicationSubnetGroup`]: [
      {
        on: 'SubnetIds',
        when: (it) => oneZone(it, 'SubnetIds'),
        says: 'A subnet group needs two zones.',
        source: 'reference',
      },
      inOneVpc('SubnetIds.*', 'The subnets have to be in one VPC.'),
    ],
    [INSTANCE]: [
      {
        on: 'Engine',
        when: (it, self) =>
          isElsewhere(self, it, 'DBClusterIdentifier') &&
          isOtherThan(it, 'Engine', it.follow('DBClusterIdentifier', CLUSTER).text('Engine', it.text('Engine'))),
        says: "An instance has its cluster's engine.",
        source: 'api',
      },
      {
        on: 'StorageEncrypted',
        when: (it) =>
          it.isOn('StorageEncrypted') &&
          isFresh(it.follow('DBClusterIdentifier', CLUSTER)) &&
          !it.follow('DBClusterIdentifier', CLUSTER).isOn('StorageEncrypted'),
        says: 'An instance is encrypted only if its cluster is.',
        source: 'reference',
        isDoubtful: true,
      },
      {
        on: 'AvailabilityZone',
        when: (it) =>
          it.has('AvailabilityZone') &&
          it
            .follow('DBSubnetGroupName', SUBNETS)
            .items('SubnetIds')
            .every((one) => zonesDiffer(zoneIn(it), zoneOf(one))),
        says: 'The subnet group has no subnet in this zone.',
        source: 'service',
        isDoubtful: true,
      },

      family('DBParameterGroupName', 'AWS::RDS::DBParameterGroup'),
      inOneVpc('DBSubnetGroupName VPCSecurityGroups.*', SUBNETS_AND_GROUPS),
      {
        on: 'VPCSecurityGroups',
        when: (it) => isAlone(it) && !it.has('DBSubnetGroupName') && hasGroupInNewVpc(it, 'VPCSecurityGroups'),
        says: 'Without a subnet group, a database is in the default VPC, and its security group is in another.',
        source: 'reports',
      },
      {
        on: 'OptionGroupName',
        when(it) {
          const [group, version] = [it.follow('OptionGroupName', 'AWS::RDS::OptionGroup'), it.text('EngineVersion')];
          const major = group.text('MajorEngineVersion');
          return (
            it.has('Engine') &&
            (group.text('EngineName').toLowerCase() !== it.text('Engine').toLowerCase() ||
              (isOpenSource(it) &&
                version !== '' &&
                !`${version}.`.startsWith(`${major}.`) &&
                !major.startsWith(`${version}.`)))
          );
        },
        says: 'An option group has to fit the engine and its version.',
        source: 'reports',
      },
      {
        on: 'SourceDBInstanceIdentifier',
        when: (it) => it.follow('SourceDBInstanceIdentifier', INSTANCE).number('BackupRetentionPeriod') === 0,
        says: 'The source of a replica needs backups.',
        source: 'api',
      },
      {
        on: 'DBInstanceClass',
        when: (it) =>
          is(it, 'DBInstanceClass', 'db.serverless') &&
          !it.follow('DBClusterIdentifier', CLUSTER).has('ServerlessV2ScalingConfiguration') &&
          isFresh(it.follow('DBClusterIdentifier', CLUSTER)),
        says: 'db.serverless needs a ServerlessV2ScalingConfiguration on the cluster.',
        source: 'reports',
      },
      {
        on: 'DBClusterIdentifier',
        when: (it) => is(it.follow('DBClusterIdentifier', CLUSTER), 'EngineMode', 'serverless'),
        says: 'A cluster in the engine mode serverless takes no instances.',
        source: 'reports',
      },
      {
        on: 'DBSubnetGroupName',
        when: (it) =>
          it.target('DBSubnetGroupName') &&
          ![undefined, it.target('DBSubnetGroupName')].includes(
            it.follow('DBClusterIdentifier', CLUSTER).target('DBSubnetGroupName'),
          ),
        says: "An instance has its cluster's subnet group.",
        source: 'reference',
      },
      {
        on: 'PubliclyAccessible',
        when: (it) =>
          it.isOn('PubliclyAccessible') &&
          !it
            .follow('DBSubnetGroupName', SUBNETS)
            .items('SubnetIds')
            .every((one) =>
              one.follow('', 'AWS::EC2::Subnet').follow('VpcId', 'AWS::EC2::VPC').isOn('EnableDnsHostnames'),
            ),
        says: 'A public database needs EnableDnsHostnames on its VPC.',
        source: 'reports',
      },
      ...from(
        'reports',
        about(
          'DBParameterGroupName',
          (it, on) => it.target(on)?.type === 'AWS::RDS::DBClusterParameterGroup',
          "An instance takes a DBParameterGroup, and not a cluster's",
        ),
        about(
          'SourceDBInstanceIdentifier',
          (it, on) => it.follow(on, INSTANCE).isOn('ManageMasterUserPassword') && isOpenSource(it.follow(on, INSTANCE)),
          'A database whose password RDS manages cannot have a replica',
        ),
        about(
          'AllocatedStorage',
          (it, on) => it.number(on) < sourceOf(it).number(on),
          'A replica has at least the storage of its source',
        ),
        about(
          'KmsKeyId',
          (it, on) => it.has(on) && isFresh(sourceOf(it)) && !sourceOf(it).isOn('StorageEncrypted'),
          'A replica is encrypted only if its source is',
        ),
        about(
          'VPCSecurityGroups.*',
          (it) => !it.follow('', 'AWS::EC2::SecurityGroup').has('VpcId') && !it.value()?.text.includes('.'),
          'A Ref gives the name of a group that has no VpcId. Use its GroupId',
        ),
        about(
          'NetworkType',
          (it) =>
            it
              .follow('DBSubnetGroupName', SUBNETS)
              .items('SubnetIds')
              .some((one) => {
                const subnet = one.target();
                return (
                  subnet?.type === 'AWS::EC2::Subnet' &&
                  !it
                    .of(subnet)
                    .keys()
                    .some((key) => key.startsWith('Ipv6')) &&
                  usersOf(subnet, 'AWS::EC2::SubnetCidrBlock').length === 0
                );
              }),
          'Each subnet needs a block of IPv6',
          'NetworkType=DUAL',
        ),
      ),
    ],
    [CLUSTER]: [
      family('DBClusterParameterGroupName', 'AWS::RDS::DBClusterParameterGroup'),
      ...from(
        'reports',
        about(
          'DBClusterParameterGroupName',
          (it, on) => it.target(on)?.type === 'AWS::RDS::DBParameterGroup',
          "A cluster takes a DBClusterParameterGroup, and not an instance's",
        ),
        about(
          'Engine',
          (it, on) =>
            isOtherThan(it, on, it.follow('GlobalClusterIdentifier', 'AWS::RDS::GlobalCluster').text(on, it.text(on))),
          "A cluster has its global cluster's engine",
        ),
      ),
    ],
    [`${CLUSTER} AWS::DocDB::DBCluster`]: [
      inOneVpc('DBSubnetGroupName VpcSecurityGroupIds.*', SUBNETS_AND_GROUPS),
      {
        on: 'VpcSecurityGroupIds',
        when: (it) => isFresh(it) && !it.has('DBSubnetGroupName') && hasGroupInNewVpc(it, 'VpcSecurityGroupIds'),
        says: 'Without a subnet group, a cluster is in the default VPC, and its security group is in another.',
        source: 'reports',
      },
    ],
    [`${INSTANCE} ${CLUSTER}`]: [assumedBy('MonitoringRoleArn', 'monitoring.rds')],
    'AWS::RDS::DBProxy': [
      {
        on: 'VpcSubnetIds',
        when: (it) => oneZone(it, 'VpcSubnetIds'),
        says: 'A proxy needs two zones.',
        source: 'reports',
      },
      inOneVpc('VpcSubnetIds.* VpcSecurityGroupIds.*', SUBNETS_AND_GROUPS),
      assumedBy('RoleArn', 'rds', { isDoubtful: true }),
    ],
    [`${INSTANCE} ${CLUSTER} AWS::DocDB::DBCluster AWS::Redshift::Cluster`]: from(
      'reports',
      generatedWithout('MasterUserPassword', '/ " @'),
      readsSecret('MasterUsername MasterUserPassword'),
    ),
    'AWS::DocDB::DBCluster': [family('DBClusterParameterGroupName', 'AWS::DocDB::DBClusterParameterGroup', 'docdb')],
    'AWS::Neptune::DBCluster': [
      family('DBClusterParameterGroupName', 'AWS::Neptune::DBClusterParameterGroup', 'neptune'),
    ],
    'AWS::Neptune::DBInstance': from(
      'reports',
      about(
        'DBInstanceClass',
        (it) => !it.follow('DBClusterIdentifier', 'AWS::Neptune::DBCluster').has('ServerlessScalingConfiguration'),
        'The cluster needs a ServerlessScalingConfiguration',
        'DBInstanceClass=db.serverless',
      ),
    ),
    'AWS::RDS::DBProxyTargetGroup': [
      {
        each: 'DBClusterIdentifiers.* DBInstanceIdentifiers.*',
        on: '',
        when(it, self) {
          const database = it.target();
          const engine =
            database &&
            [INSTANCE, CLUSTER].includes(database.type) &&
            /mysql|mariadb|postgres|sqlserver/.exec(it.of(database).text('Engine'))?.[0];
          return (
            engine &&
            !it
              .of(self)
              .follow('DBProxyName', 'AWS::RDS::DBProxy')
              .text('EngineFamily')
              .toLowerCase()
              .startsWith(engine.replace('mariadb', 'mysql'))
          );
        },
        says: "The database has to be of the proxy's EngineFamily.",
        source: 'api',
      },
    ],
  },
  inside: {
    [`${INSTANCE} ${CLUSTER} AWS::DocDB::DBCluster AWS::Neptune::DBCluster`]: windowRules('PreferredBackupWindow', 30),
    [`${INSTANCE} ${CLUSTER} AWS::DocDB::DBCluster`]: [
      {
        on: 'MasterUsername',
        when: (it) =>
          /^rdsadmin$/i.test(it.text('MasterUsername')) ||
          (/^(?:admin|user|pg_.*)$/i.test(it.text('MasterUsername')) && it.text('Engine').includes('postgres')),
        says: 'The engine reserves this name.',
        source: 'reports',
      },
      {
        on: 'MasterUserPassword',
        when: (it) => it.has('MasterUserPassword') && !/^[^/"@ ]{8,}$/.test(it.text('MasterUserPassword')),
        says: 'A password has at least 8 characters, no space and none of / " and @.',
        source: 'api',
      },
      {
        each: 'EnableCloudwatchLogsExports.*',
        on: '',
        when: (it, self) => FOREIGN_LOGS.get(it.of(self).text('Engine'))?.includes(it.text('')),
        says: 'The engine has no such log.',
        source: 'api',
      },
      ...from('api', excludes('MasterUserPassword', 'ManageMasterUserPassword=true')),
    ],
    [INSTANCE]: [
      ...forbids(
        'MasterUserPassword BackupRetentionPeriod EnableIAMDatabaseAuthentication',
        (it) => it.text('Engine').startsWith('aurora'),
        'With Aurora, it is set on the cluster.',
        'reference',
      ),

      ...requires('AllocatedStorage MasterUsername', isAlone, 'A new database needs it.', 'reports'),
      ...requires(
        'MasterUserPassword',
        (it) => isAlone(it) && !it.isOn('ManageMasterUserPassword') && !it.has('MasterUserAuthenticationType'),
        'A new database needs a password, or ManageMasterUserPassword.',
        'reports',
      ),
      ...requires(
        'Iops',
        (it) => is(it, 'StorageType', 'io1', 'io2') && isAlone(it),
        'This type of storage needs it.',
        'api',
      ),
      ...doubtful(
        forbids(
          'Iops',
          (it) => is(it, 'StorageType', 'gp2', 'standard') && it.number('Iops') > 0,
          'This type of storage does not take it.',
          'service',
        ),
      ),
      {
        on: 'AllocatedStorage',
        when: (it) =>
          isOpenSource(it) &&
          it.number('AllocatedStorage') <
            (is(it, 'StorageType', 'io1', 'io2') ? 100 : is(it, 'StorageType', 'gp3') ? 20 : 0),
        says: 'gp3 starts at 20 GiB, and io1 and io2 at 100.',
        source: 'api',
      },
      {
        on: 'MaxAllocatedStorage',
        when: (it) =>
          it.number('MaxAllocatedStorage') > 0 && it.number('MaxAllocatedStorage') < it.number('AllocatedStorage'),
        says: 'It cannot be less than AllocatedStorage.',
        source: 'reports',
      },
      {
        on: 'DBName',
        when: (it) => isOpenSource(it) && /^[^a-z]|\W/i.test(it.text('DBName')),
        says: 'It starts with a letter, and has only letters, digits and underscores.',
        source: 'api',
      },
      ...forbids('DBName PreferredBackupWindow', isInCluster, SET_ON_CLUSTER, 'reports'),
      // The reference calls these not applicable, and lets the groups repeat the cluster's.
      ...doubtful(
        forbids('MasterUsername VPCSecurityGroups Port MaxAllocatedStorage', isInCluster, SET_ON_CLUSTER, 'reference'),
      ),
      {
        on: 'MultiAZ',
        when: (it) => it.isOn('MultiAZ') && it.text('Engine').startsWith('aurora'),
        says: 'An Aurora cluster spans zones through further instances.',
        source: 'reports',
      },
      ...doubtful(
        requires(
          'DBClusterIdentifier',
          (it) => it.text('Engine').startsWith('aurora') && isFresh(it),
          'An Aurora instance belongs to a cluster.',
          'service',
        ),
      ),
      ...from('api', excludes('AvailabilityZone', 'MultiAZ=true'), needs('MonitoringRoleArn', 'MonitoringInterval>0')),
      ...from(
        'reports',
        excludes('Iops StorageThroughput', 'StorageType=gp3 & Engine=mysql|mariadb|postgres & AllocatedStorage<400'),
        excludes('DBName', 'Engine=sqlserver*'),
      ),
    ],
    [CLUSTER]: [
      {
        on: 'EngineMode',
        when: (it) => is(it, 'EngineMode', 'serverless') && it.text('Engine').startsWith('aurora'),
        says: 'Aurora Serverless v1 is retired, and no new cluster can use it. Use ServerlessV2ScalingConfiguration.',
        source: 'reports',
        // A stack that was made before then still runs.
        isDoubtful: true,
      },
      ...forbids(
        'ScalingConfiguration',
        (it) => is(it, 'EngineMode', '', 'provisioned') && isFresh(it),
        'It is for the engine mode serverless.',
        'reference',
      ),
      ...forbids(
        'AllocatedStorage DBClusterInstanceClass Iops',
        (it) => it.text('Engine').startsWith('aurora'),
        'It is for Multi-AZ clusters, and not for Aurora.',
        'reference',
      ),

      {
        on: 'DatabaseName',
        when: (it) => /^[^a-z]|\W/i.test(it.text('DatabaseName')),
        says: 'It starts with a letter, and has only letters, digits and underscores.',
        source: 'api',
      },
      ...forbids(
        'KmsKeyId',
        (it) => is(it, 'StorageEncrypted', 'false') && isFresh(it),
        'A key needs StorageEncrypted to be true.',
        'reference',
      ),
      ...from('reference', excludes('ServerlessV2ScalingConfiguration', 'EngineMode=serverless')),
      ...from(
        'reports',
        within('ServerlessV2ScalingConfiguration ScalingConfiguration', ordered('MinCapacity MaxCapacity')),
      ),
      ...from('api', implies('BacktrackWindow>0', 'Engine=aurora|aurora-mysql|')),
    ],
  },
};
