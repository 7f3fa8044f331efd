// Updates that try the rules in ../storage.ts.
import { change, sizes, versions, type Cases } from './case.ts';

export const STORAGE_CASES: Cases = {
  'EC2::Volume': [
    change('refused', 'VolumeType', 'gp2', 'standard'),
    change('modify', 'VolumeType', 'gp2', 'gp3'),
    ...sizes('Size'),
    change('refused', 'Encrypted', '-', 'true'),
    change('modify', 'Encrypted', '-', 'false'),
    change('refused', 'AvailabilityZone', 'a', 'b'),
  ],
  'EFS::FileSystem': [
    change('refused', 'ThroughputMode', 'bursting', 'elastic', 'PerformanceMode: maxIO'),
    change('modify', 'ThroughputMode', 'bursting', 'elastic'),
  ],
  'FSx::FileSystem': [
    ...sizes('StorageCapacity'),
    ...versions('FileSystemTypeVersion', 'replace'),
    change('refused', 'StorageType', 'SSD', 'HDD'),
    change('modify', 'StorageType', 'HDD', 'SSD'),
    change('replace', 'WindowsConfiguration.DeploymentType', 'SINGLE_AZ_2', 'MULTI_AZ_1'),
    change('conditional', 'LustreConfiguration.PerUnitStorageThroughput', '125', '250'),
  ],
  'S3::Bucket': [
    change('modify', 'ObjectLockEnabled', '-', 'true'),
    change('refused', 'ObjectLockEnabled', 'true', 'false'),
    change('refused', 'VersioningConfiguration.Status', 'Enabled', 'Suspended', 'ObjectLockEnabled: true'),
    change('modify', 'VersioningConfiguration.Status', 'Enabled', 'Suspended'),
  ],
  'KMS::Key': Object.entries({
    KeySpec: 'SYMMETRIC_DEFAULT',
    KeyUsage: 'ENCRYPT_DECRYPT',
    Origin: 'AWS_KMS',
    MultiRegion: 'false',
  }).flatMap(([key, usual]) => [change('refused', key, '-', 'other'), change('modify', key, '-', usual)]),
  'Logs::LogGroup': [
    change('refused', 'LogGroupClass', '-', 'INFREQUENT_ACCESS'),
    change('modify', 'LogGroupClass', '-', 'STANDARD'),
  ],
  'Glue::Database': [
    change('replace', 'DatabaseInput.Name', 'a', 'b'),
    change('modify', 'DatabaseInput.Description', 'a', 'b'),
  ],
};
