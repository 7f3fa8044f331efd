// The values that RDS, DocumentDB and Neptune take, engine by engine.
import type { Settings } from '../../query/settings.ts';
import { lacks } from './attributes.ts';
import {
  about,
  atMostOne,
  avoids,
  excludes,
  from,
  implies,
  items,
  longest,
  needs,
  oneOf,
  ordered,
  range,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { isFresh } from './rds.ts';

const [INSTANCE, CLUSTER] = ['AWS::RDS::DBInstance', 'AWS::RDS::DBCluster'];
const [DOCDB, NEPTUNE] = ['AWS::DocDB::DBCluster', 'AWS::Neptune::DBCluster'];
const MYSQL = 'Engine=mysql|mariadb';
const OPEN_SOURCE = 'Engine=mysql|mariadb|postgres';

/** Aurora pauses from 13.15, 14.12, 15.7, 16.3 and 3.08 on. */
const NEVER_PAUSES = /^(?:13\.(?:\d|1[0-4])|14\.(?:\d|1[01])|15\.[0-6]|16\.[0-2]|8\.0\.mysql_aurora\.3\.0[1-7]\.\d+)$/;

const iopsPerGiB = (it: Settings): number => it.number('Iops') / it.number('AllocatedStorage');

/** A copy takes these from its source. */
const whenFresh = (...facts: Fact[][]): Fact[] =>
  facts.flat().map((fact) => ({ ...fact, when: (it, self) => isFresh(it) && fact.when(it, self) }));

const halfSteps = about('MinCapacity MaxCapacity', (it, on) => it.number(on) % 0.5 > 0, 'It goes in steps of 0.5');

export const RDS_VALUES: Service = {
  inside: {
    [`${INSTANCE} ${CLUSTER} ${DOCDB} ${NEPTUNE}`]: from('api', range('Port DBPort', 1150, 65_535)),
    [`${INSTANCE} ${CLUSTER}`]: from(
      'reports',
      lacks('MasterUserSecret', 'ManageMasterUserPassword!=true & MasterUserPassword'),
      oneOf('MonitoringInterval', '0 1 5 10 15 30 60'),
      excludes('MasterUserSecret.KmsKeyId', 'ManageMasterUserPassword!=true'),
      longest('MasterUserPassword', 41, 'Engine=*mysql|mariadb'),
      longest('MasterUsername', 32, 'Engine=*mysql|mariadb'),
      avoids(
        'DBName DatabaseName',
        /^(?:database|mysql|schema|table|order|select)$/i,
        'The engine reserves this word',
        'Engine=*mysql|mariadb',
      ),
      avoids(
        'DBName DatabaseName',
        /^(?:database|db|user|table|order|select|default)$/i,
        'The engine reserves this word',
        'Engine=*postgres*',
      ),
      range('PerformanceInsightsRetentionPeriod', 31, Infinity, 'DatabaseInsightsMode=advanced'),
    ),
    [INSTANCE]: [
      ...from(
        'api',
        excludes('CharacterSetName', OPEN_SOURCE),
        excludes('Timezone', 'Engine!=sqlserver*|db2*|custom-*|'),
        avoids(
          'Port',
          /^(?:1234|1434|3260|3343|3389|47001|4915[2-6])$/,
          'The engine reserves this port',
          'Engine=sqlserver*',
        ),
        longest('DBName', 8, 'Engine=oracle*'),
        range('AllocatedStorage', 5, 65_536, OPEN_SOURCE),
        range('AllocatedStorage', 20, Infinity, 'Engine=sqlserver*'),
        longest('MasterUserPassword', 30, 'Engine=oracle*'),
        needs('DomainIAMRoleName', 'Domain & !DBClusterIdentifier'),
        oneOf('StorageType', 'gp2 gp3 io1 io2 standard', 'Engine!=aurora*|'),
        excludes('StorageThroughput', 'StorageType!=gp3| & StorageThroughput>0'),
        about(
          'Iops',
          (it) => iopsPerGiB(it) < 0.5 || iopsPerGiB(it) > 50,
          'It is 0.5 to 50 for each GiB',
          'StorageType=io1',
        ),
        range('Iops', 1000, Infinity, 'StorageType=io1|io2'),
        range('Iops', 12_000, 64_000, `StorageType=gp3 & ${OPEN_SOURCE} & AllocatedStorage>399`),
        excludes('MonitoringRoleArn', 'MonitoringInterval=0'),
        atMostOne('DBSnapshotIdentifier SourceDBInstanceIdentifier'),
        excludes('DBSecurityGroups', 'VPCSecurityGroups'),
      ),
      ...from(
        'reports',
        implies('EnableIAMDatabaseAuthentication=true', 'Engine!=sqlserver*|oracle*|db2*'),
        oneOf('LicenseModel', 'postgresql-license', 'Engine=postgres'),
        oneOf('LicenseModel', 'general-public-license', MYSQL),
        oneOf('LicenseModel', 'bring-your-own-license', 'Engine=oracle-ee*'),
        implies('MultiAZ=true', 'Engine!=sqlserver-ex'),
        range('BackupRetentionPeriod', 1, Infinity, 'MultiAZ=true & Engine=sqlserver*'),
        oneOf('LicenseModel', 'license-included', 'Engine=sqlserver-ex|sqlserver-web'),
        warns(whenFresh(needs('LicenseModel', 'Engine=sqlserver-se|sqlserver-ee'))),
        excludes(
          'PerformanceInsightsRetentionPeriod PerformanceInsightsKMSKeyId',
          'EnablePerformanceInsights!=true & !DBClusterIdentifier',
        ),
        warns(implies(`EnablePerformanceInsights=true & ${MYSQL}`, 'DBInstanceClass!=db.t*.micro|db.t*.small')),
        implies('StorageEncrypted=true', 'DBInstanceClass!=db.t2.micro'),
        excludes('PromotionTier', '!DBClusterIdentifier & PromotionTier!=1'),
        excludes('DBName', `DBSnapshotIdentifier & ${OPEN_SOURCE}`),
        implies('DeletionProtection=true', '!DBClusterIdentifier'),
        // A database that has magnetic storage keeps it.
        warns(avoids('StorageType', /^standard$/, 'A new database cannot have magnetic storage')),
      ),
      ...from(
        'reference',
        warns(
          excludes('MasterUsername', 'DBSnapshotIdentifier'),
          excludes('MasterUsername', 'SourceDBInstanceIdentifier'),
          excludes('AllocatedStorage EnableCloudwatchLogsExports', 'DBClusterIdentifier'),
          oneOf('StorageType', 'aurora aurora-iopt1', 'Engine=aurora*'),
        ),
      ),
    ],
    [`${CLUSTER} ${DOCDB}`]: from(
      'reports',
      whenFresh(
        needs('MasterUsername'),
        needs('MasterUserPassword', 'MasterUsername & ManageMasterUserPassword!=true & !MasterUserAuthenticationType'),
      ),
      within('ServerlessV2ScalingConfiguration', halfSteps, range('MaxCapacity', 1, 256)),
    ),
    [CLUSTER]: from(
      'reports',
      range('BacktrackWindow', 0, 259_200),
      excludes('PerformanceInsightsRetentionPeriod', 'PerformanceInsightsEnabled=false'),
      warns(implies('ManageMasterUserPassword=true', '!GlobalClusterIdentifier')),
      within('AssociatedRoles.*', needs('FeatureName', '/Engine=aurora-postgresql')),
      about(
        'ServerlessV2ScalingConfiguration.MinCapacity',
        (it, on) => it.number(on) === 0 && NEVER_PAUSES.test(it.text('EngineVersion')),
        'This version cannot pause at 0',
      ),
      items('AvailabilityZones', 0, 3),
      excludes('PubliclyAccessible', 'Engine=aurora*'),
      oneOf('StorageType', 'aurora aurora-iopt1', 'Engine=aurora*'),
      whenFresh(needs('AllocatedStorage DBClusterInstanceClass', 'Engine=mysql|postgres')),
      excludes('ServerlessV2ScalingConfiguration', 'EngineVersion=5.*'),
      within(
        'ServerlessV2ScalingConfiguration',
        excludes('SecondsUntilAutoPause', 'MinCapacity>0'),
        range('SecondsUntilAutoPause', 300, 86_400),
      ),
      // A cluster can join a global one that is made from it.
      warns(needs('GlobalClusterIdentifier', 'EnableGlobalWriteForwarding=true')),
    ),
    [`${CLUSTER} ${DOCDB} ${NEPTUNE}`]: from('api', excludes('RestoreToTime', 'UseLatestRestorableTime=true')),
    [DOCDB]: from(
      'reports',
      avoids('MasterUsername', /^(?:admin$|[^a-z])/i, 'A name starts with a letter, and is not admin'),
      excludes('MasterUserSecretKmsKeyId', 'ManageMasterUserPassword!=true'),
      implies('StorageType=iopt1', 'EngineVersion!=3.*|4.*'),
      oneOf('EnableCloudwatchLogsExports.*', 'audit profiler'),
      ordered('ServerlessV2ScalingConfiguration.MinCapacity ServerlessV2ScalingConfiguration.MaxCapacity'),
      whenFresh(excludes('KmsKeyId', 'StorageEncrypted=false')),
    ),
    [NEPTUNE]: from(
      'reports',
      range('BackupRetentionPeriod', 0, 35),
      whenFresh(excludes('KmsKeyId', 'StorageEncrypted!=true')),
      within('ServerlessScalingConfiguration', halfSteps, ordered('MinCapacity MaxCapacity')),
    ),
    'AWS::RDS::DBSubnetGroup AWS::DocDB::DBSubnetGroup AWS::Neptune::DBSubnetGroup': from(
      'reports',
      avoids(
        'DBSubnetGroupName',
        /^default$|[^\w .-]/i,
        'A name has letters, digits, spaces and _ . -, and is not "default"',
      ),
      avoids('DBSubnetGroupDescription', /[^ -~]/, 'It takes one line of printable ASCII'),
    ),
    'AWS::RDS::DBParameterGroup AWS::RDS::DBClusterParameterGroup': from(
      'reports',
      avoids('Description', /[^ -~]/, 'It takes one line of printable ASCII'),
      avoids(
        'Family',
        /^(?:(?:aurora-)?mysql\d+$|(?:aurora-)?postgres(?:ql)?[1-8]\d\.|postgresql|aurora-postgres\d|(?:aurora-)?(?:mysql|postgres(?:ql)?)[-_ ])/i,
        'A family reads as mysql8.0, postgres16, aurora-mysql8.0 or aurora-postgresql16',
      ),
    ),
    'AWS::RDS::EventSubscription AWS::DocDB::EventSubscription AWS::Redshift::EventSubscription': from(
      'reports',
      needs('SourceType', 'SourceIds'),
    ),
    'AWS::RDS::DBProxy': from(
      'reports',
      range('IdleClientTimeout', 1, 28_800),
      within('Auth.*', needs('SecretArn', 'AuthScheme=SECRETS')),
      within(
        'Auth.*',
        implies('IAMAuth=REQUIRED', '/RequireTLS=true'),
        implies('IAMAuth=ENABLED', '/EngineFamily=SQLSERVER'),
        implies('ClientPasswordAuthType=POSTGRES*', '/EngineFamily=POSTGRESQL'),
        implies('ClientPasswordAuthType=MYSQL*', '/EngineFamily=MYSQL'),
      ),
    ),
    'AWS::RDS::DBProxyTargetGroup': from(
      'api',
      atMostOne('DBInstanceIdentifiers DBClusterIdentifiers'),
      within(
        'ConnectionPoolConfigurationInfo',
        ordered('MaxIdleConnectionsPercent MaxConnectionsPercent'),
        range('ConnectionBorrowTimeout', 0, 3600),
      ),
    ),
    'AWS::RDS::DBParameterGroup': [
      ...from(
        'reports',
        within(
          'Parameters',
          excludes(
            'query_cache_size query_cache_type query_cache_limit tx_isolation innodb_large_prefix innodb_file_format',
            '/Family=*mysql8*',
          ),
          excludes(
            'binlog_format time_zone character_set_server character_set_client character_set_database collation_server require_secure_transport server_audit_logging',
            '/Family=aurora-mysql*',
          ),
          excludes('timezone', '/Family=aurora-postgresql*'),
        ),
      ),
    ],
  },
};
