// RDS, and what is managed like it: DocumentDB, Neptune, Redshift and DMS.
import { changesMajorVersion, INSTANCE_FAMILY_RULES, keepsFamily } from './families.ts';
import {
  interrupts,
  mayRefuse,
  mayReplace,
  mayTakeSteps,
  modifies,
  needs,
  noDowngrade,
  noShrinking,
  refuses,
  replaces,
} from './forms.ts';
import type { Rule, Rules } from './model.ts';
import { appears, differs, goes, switchesOff, vanishes } from './predicates.ts';

const ENGINE_UPGRADES = [
  'aurora>aurora-mysql',
  'oracle-se>oracle-se2',
  'oracle-ee>oracle-ee-cdb',
  'oracle-se2>oracle-se2-cdb',
];
const UPGRADE = 'The database is unavailable while it is upgraded.';
const RESTORED_ANEW = 'A new database is restored from that source, and the present one is deleted.';
const LEFT_EMPTY = 'Without the snapshot, it is replaced by an EMPTY database. Keep the property as it was deployed.';

const rebootsFor = (on: string): Rule =>
  interrupts(on, 'reference', 'The database is rebooted if the group holds static parameters.');

export const RDS_RULES: Rules = {
  'AWS::RDS::DBInstance': [
    noShrinking('AllocatedStorage'),
    mayRefuse(
      'AllocatedStorage',
      'service',
      'Storage grows by 10% at least. RDS either refuses a smaller step or rounds it up, so ask for 10% more.',
      ({ was, is }, on) => is.number(on) * 10 < was.number(on) * 11,
    ),
    noDowngrade('EngineVersion'),
    needs(
      'EngineVersion',
      'reference',
      'A new major version needs AllowMajorVersionUpgrade: true. Set it in the same update.',
      (update) =>
        !update.is.has('DBClusterIdentifier') &&
        !update.is.isOn('AllowMajorVersionUpgrade') &&
        changesMajorVersion(update),
    ),
    keepsFamily('DBParameterGroupName'),
    keepsFamily('OptionGroupName'),
    interrupts('Engine', 'reference', UPGRADE, goes(...ENGINE_UPGRADES)),
    replaces('Engine', 'service', 'Another engine needs a new, empty database.'),
    interrupts('Port', 'service', 'The database restarts on the new port.'),
    interrupts(
      'AvailabilityZone',
      'service',
      'It stays where it is, and gains a standby in another zone.',
      (update, on) => vanishes(update, on) && update.is.isOn('MultiAZ'),
    ),
    replaces('AvailabilityZone', 'service', 'An instance cannot move to another zone.'),
    replaces('DBSnapshotIdentifier', 'reference', LEFT_EMPTY, vanishes),
    mayReplace(
      'SourceDBInstanceIdentifier',
      'service',
      'A read replica is promoted, with a reboot; an instance that was restored from that source may be made anew.',
      vanishes,
    ),
    replaces(
      `DBSnapshotIdentifier DBClusterSnapshotIdentifier RestoreTime UseLatestRestorableTime SourceDBClusterIdentifier
        SourceDBInstanceIdentifier SourceDBInstanceAutomatedBackupsArn SourceDbiResourceId`,
      'reference',
      RESTORED_ANEW,
    ),
    modifies('PerformanceInsightsKMSKeyId', 'service', 'A first key is set in place.', appears),
    replaces(
      'PerformanceInsightsKMSKeyId',
      'service',
      'The key of Performance Insights cannot be changed on an instance.',
      ({ is }, on) => is.has(on),
    ),
    interrupts(
      'BackupRetentionPeriod',
      'service',
      'Switching backups on or off takes the database down.',
      ({ was, is }, on) => (was.number(on) === 0) !== (is.number(on) === 0),
    ),
    modifies('BackupRetentionPeriod', 'service', 'Backups stay on, so it is updated in place.'),
    rebootsFor('DBParameterGroupName'),
    interrupts(
      'MultiAZ StorageType AutoMinorVersionUpgrade PreferredMaintenanceWindow',
      'reference',
      'The instance stays, but can be slow or briefly down while this is applied.',
    ),
    interrupts(
      'CACertificateIdentifier',
      'reference',
      'The database restarts, unless CertificateRotationRestart is false.',
      ({ is }) => is.isOn('CertificateRotationRestart', true),
    ),
    replaces(
      'LicenseModel',
      'reference',
      'With DBSecurityGroups, another license model replaces the instance.',
      ({ is }) => is.has('DBSecurityGroups'),
    ),
  ],
  'AWS::RDS::DBCluster': [
    noShrinking('AllocatedStorage'),
    noDowngrade('EngineVersion'),
    keepsFamily('DBClusterParameterGroupName'),
    keepsFamily('DBInstanceParameterGroupName'),
    ...INSTANCE_FAMILY_RULES,
    interrupts('Engine', 'service', UPGRADE, goes('aurora>aurora-mysql')),
    replaces('Engine MasterUsername', 'service', 'It takes a new, empty cluster.'),
    replaces('SnapshotIdentifier', 'reference', LEFT_EMPTY, vanishes),
    interrupts(
      'GlobalClusterIdentifier',
      'reference',
      'The cluster leaves the global database and stands alone.',
      vanishes,
    ),
    replaces('GlobalClusterIdentifier', 'service', 'Only a new cluster can join a global database.'),
    refuses(
      'BacktrackWindow',
      'service',
      'Only a new cluster can switch backtracking on. Restore one from a snapshot, under a new logical id.',
      ({ was, is }, on) => !(was.number(on) > 0) && is.number(on) > 0,
    ),
    rebootsFor('DBClusterParameterGroupName'),
    interrupts('DBClusterInstanceClass Port', 'service', "The cluster's instances restart."),
  ],
  'AWS::RDS::GlobalCluster': [noDowngrade('EngineVersion'), interrupts('EngineVersion', 'service', UPGRADE)],
  'AWS::DocDB::DBCluster': [
    noDowngrade('EngineVersion'),
    keepsFamily('DBClusterParameterGroupName'),
    interrupts('EngineVersion', 'service', UPGRADE),
  ],
  'AWS::DocDB::DBInstance': [interrupts('DBInstanceClass', 'reference', 'The instance restarts in its new class.')],
  'AWS::Neptune::DBCluster': [
    noDowngrade('EngineVersion'),
    keepsFamily('DBClusterParameterGroupName'),
    interrupts('EngineVersion', 'service', UPGRADE),
    interrupts(
      'BackupRetentionPeriod DBClusterParameterGroupName PreferredBackupWindow',
      'reference',
      'The cluster stays, but its instances may be rebooted.',
    ),
  ],
  'AWS::Neptune::DBInstance': [
    interrupts(
      'AutoMinorVersionUpgrade DBParameterGroupName PreferredMaintenanceWindow',
      'reference',
      'The instance stays, but may be rebooted.',
    ),
  ],
  'AWS::Neptune::DBParameterGroup': [rebootsFor('Parameters')],
  'AWS::RDS::DBParameterGroup': [rebootsFor('Parameters')],
  'AWS::DMS::ReplicationInstance': [
    noShrinking('AllocatedStorage'),
    noDowngrade('EngineVersion'),
    interrupts(
      'EngineVersion ReplicationInstanceClass',
      'service',
      'The instance restarts, and its tasks stop meanwhile.',
    ),
  ],
  'AWS::Redshift::Cluster': [
    refuses(
      'Encrypted',
      'reference',
      'Redshift takes no cluster without encryption. Leave it on.',
      (update, on) => switchesOff(update, on) && update.is.has(on),
    ),
    refuses(
      'AutomatedSnapshotRetentionPeriod',
      'api',
      'This node type cannot be without automated snapshots. Keep them for a day at least.',
      ({ is }, on) => is.number(on) === 0 && /^r[ag]/.test(is.text('NodeType')),
    ),
    interrupts(
      'NodeType NumberOfNodes ClusterType Encrypted KmsKeyId Port',
      'service',
      'The cluster stays, but drops its connections and can be read-only while it moves its data.',
    ),
    mayTakeSteps(
      'AvailabilityZone',
      'service',
      'It fails unless relocation is on for the cluster. Set AvailabilityZoneRelocation first.',
      (update, on) => !update.is.isOn('AvailabilityZoneRelocation') && update.is.has(on) && differs(update, on),
    ),
  ],
};
