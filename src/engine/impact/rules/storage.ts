// Volumes, file systems, buckets, keys and logs.
import { fixed, fixedForGood, mayReplace, needs, noDowngrade, noShrinking, refuses, replaces } from './forms.ts';
import type { Rules } from './model.ts';
import { differs, goes, switchesOff } from './predicates.ts';

export const STORAGE_RULES: Rules = {
  'AWS::EC2::Volume': [
    noShrinking('Size', 'reference'),
    fixed('Encrypted', 'false', 'service'),
    refuses(
      'VolumeType',
      'service',
      'A volume cannot become magnetic. Make a new one from a snapshot, under a new logical id.',
      ({ is }, on) => is.text(on) === 'standard',
    ),
    refuses(
      'AvailabilityZone AvailabilityZoneId KmsKeyId OutpostArn SnapshotId SourceVolumeId',
      'service',
      'It is fixed at creation, so the update fails. Make a new volume from a snapshot, under a new logical id.',
    ),
  ],
  'AWS::EFS::FileSystem': [
    refuses(
      'ThroughputMode',
      'service',
      'Elastic throughput needs the general purpose mode. Make a new file system, and move the data to it.',
      ({ is }, on) => is.text(on) === 'elastic' && is.text('PerformanceMode') === 'maxIO',
    ),
  ],
  'AWS::FSx::FileSystem': [
    noShrinking('StorageCapacity'),
    noDowngrade('FileSystemTypeVersion'),
    fixedForGood('StorageType', 'service', goes('ssd>hdd', '>hdd')),
    // The provider schema of this older type marks nothing below the top level.
    replaces(
      `FileSystemTypeVersion LustreConfiguration.CopyTagsToBackups LustreConfiguration.DeploymentType
        LustreConfiguration.DriveCacheType LustreConfiguration.ExportPath LustreConfiguration.ImportPath
        LustreConfiguration.ImportedFileChunkSize OntapConfiguration.DeploymentType OntapConfiguration.EndpointIpAddressRange
        OntapConfiguration.PreferredSubnetId OpenZFSConfiguration.DeploymentType OpenZFSConfiguration.EndpointIpAddressRange
        OpenZFSConfiguration.PreferredSubnetId OpenZFSConfiguration.RootVolumeConfiguration WindowsConfiguration.ActiveDirectoryId
        WindowsConfiguration.CopyTagsToBackups WindowsConfiguration.DeploymentType WindowsConfiguration.PreferredSubnetId
        WindowsConfiguration.SelfManagedActiveDirectoryConfiguration.DomainName
        WindowsConfiguration.SelfManagedActiveDirectoryConfiguration.FileSystemAdministratorsGroup
        WindowsConfiguration.SelfManagedActiveDirectoryConfiguration.OrganizationalUnitDistinguishedName`,
      'reference',
      'It takes a new, empty file system.',
    ),
    mayReplace(
      'LustreConfiguration.PerUnitStorageThroughput',
      'service',
      'Only persistent file systems on SSD can change their throughput; any other is replaced.',
    ),
  ],
  'AWS::S3::Bucket': [
    refuses(
      'ObjectLockEnabled',
      'service',
      'Object Lock cannot be switched off. Leave it on, and remove the default retention instead.',
      switchesOff,
    ),
    refuses(
      'VersioningConfiguration',
      'service',
      'A bucket with Object Lock cannot suspend its versioning. Leave it enabled.',
      ({ was, is }) => was.isOn('ObjectLockEnabled') && is.text('VersioningConfiguration.Status') === 'Suspended',
    ),
  ],
  'AWS::KMS::Key': [
    fixed('KeySpec', 'SYMMETRIC_DEFAULT', 'reference'),
    fixed('KeyUsage', 'ENCRYPT_DECRYPT', 'reference'),
    fixed('Origin', 'AWS_KMS', 'reference'),
    fixed('MultiRegion', 'false', 'reference'),
    needs(
      'EnableKeyRotation RotationPeriodInDays',
      'reference',
      'The rotation of a disabled key cannot change. Set Enabled: true in the same update.',
      (update) =>
        [update.was, update.is].every((side) => !side.isOn('Enabled', true)) &&
        (differs(update, 'EnableKeyRotation', 'false') || differs(update, 'RotationPeriodInDays', '365')),
    ),
  ],
  'AWS::Logs::LogGroup': [fixed('LogGroupClass', 'STANDARD', 'service')],
  'AWS::Glue::Database': [
    replaces('DatabaseInput.Name', 'reference', 'Another name makes a new database, without the tables.'),
  ],
};
