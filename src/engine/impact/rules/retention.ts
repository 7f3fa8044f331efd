// Data that goes in an update in place, which no policy keeps.
import type { Settings } from '../../query/settings.ts';
import { losesData } from './forms.ts';
import type { SideEffect, SideEffects } from './model.ts';
import { dropsItem, shrinks, switchesOff, switchesOn } from './predicates.ts';
import type { Test, Update } from './update.ts';

const loses = (on: string, when: Test, message: string): SideEffect => losesData(on, 'api', message, when);

/** Where what is not set is kept for ever, 0 says the same. */
function retention(on: string, byDefault: number, what: string): SideEffect {
  const span = (side: Settings): number =>
    Number(side.text(on, String(byDefault))) || (byDefault === Infinity ? Infinity : 0);
  const message = `${on} is shorter, so the ${what} that are older than that are deleted.`;
  return loses(on, ({ was, is }) => span(is) < span(was), message);
}

const backups = (on: string, byDefault: number): SideEffect => retention(on, byDefault, 'backups');

const FILTERS = ['Prefix', 'TagFilters', 'ObjectSizeGreaterThan', 'ObjectSizeLessThan'];
const EXPIRIES = [
  'ExpirationInDays',
  'NoncurrentVersionExpirationInDays NoncurrentVersionExpiration.NoncurrentDays',
  'ExpirationDate',
];

function expiriesOf(bucket: Settings) {
  const rules = bucket.items('LifecycleConfiguration.Rules').filter((rule) => rule.text('Status') === 'Enabled');
  return rules.flatMap((rule) =>
    EXPIRIES.flatMap((kind) => kind.split(' ').flatMap((path) => (rule.has(path) ? [{ kind, rule, path }] : []))),
  );
}

/** Whether a rule deletes objects that no old one deleted as early. */
function expiresSooner({ was, is }: Update): boolean {
  const old = expiriesOf(was);
  return expiriesOf(is).some(
    ({ kind, rule, path }) =>
      !old.some(
        (known) =>
          known.kind === kind &&
          FILTERS.every(
            (filter) =>
              !known.rule.has(filter) ||
              known.rule.print(filter) === rule.print(filter) ||
              (filter === 'Prefix' && rule.text(filter).startsWith(known.rule.text(filter))),
          ) &&
          (known.rule.print(known.path) === rule.print(path) ||
            known.rule.text(known.path).localeCompare(rule.text(path), 'en', { numeric: true }) < 0),
      ),
  );
}

const RECOVERY = 'PointInTimeRecoverySpecification';
const IMAGE_RULES = 'LifecyclePolicy.LifecyclePolicyText';
const EXPIRY = loses(
  'TimeToLiveSpecification.Enabled',
  switchesOn,
  'Expiry is switched on, so the items whose time has passed are deleted.',
);

const bucketExpiry = loses(
  'LifecycleConfiguration',
  expiresSooner,
  'A lifecycle rule deletes objects sooner than before, also those that exist.',
);

/** Whether an item that both lists have keeps less, by one of `spans`. What is not set is kept for ever. */
const keepsLess =
  (list: string, key: string, ...spans: string[]): Test =>
  ({ was, is }) => {
    const old = was.by(list, key);
    return [...is.by(list, key)].some(([name, next]) =>
      spans.some((span) => old.has(name) && next.number(span) < Number(old.get(name)?.text(span, 'Infinity'))),
    );
  };

const losesRecovery: Test = ({ was, is }) => {
  const next = is.by('Replicas', 'Region');
  const on = `${RECOVERY}.PointInTimeRecoveryEnabled`;
  return [...was.by('Replicas', 'Region')].some(
    ([region, old]) => old.isOn(on) && next.get(region)?.isOn(on) === false,
  );
};

const KAFKA_UNITS = { ms: 1, minutes: 60_000, hours: 3_600_000 };

/** In milliseconds. The finest unit that is given counts, and -1 is for ever. */
function kafkaRetention(side: Settings): number {
  const [span = 168 * KAFKA_UNITS.hours] = Object.entries(KAFKA_UNITS).flatMap(([unit, factor]) => {
    const written = new RegExp(String.raw`^\s*log\.retention\.${unit}\s*=\s*(-?\d+)`, 'm').exec(
      side.text('ServerProperties'),
    );
    return written ? Number(written[1]) * factor : [];
  });
  return span < 0 ? Infinity : span;
}

const insights = retention('PerformanceInsightsRetentionPeriod', 7, 'measurements');

export const DATA_LOSSES: SideEffects = {
  'AWS::APS::Workspace': [retention('WorkspaceConfiguration.RetentionPeriodInDays', 150, 'metrics')],
  'AWS::CloudTrail::EventDataStore': [retention('RetentionPeriod', 366, 'events')],
  'AWS::CustomerProfiles::ObjectType': [retention('ExpirationDays', Infinity, 'objects')],
  'AWS::DLM::LifecyclePolicy': [
    retention('RetainInterval', 7, 'snapshots'),
    loses(
      'PolicyDetails.Schedules',
      keepsLess('PolicyDetails.Schedules', 'Name', 'RetainRule.Count', 'RetainRule.Interval'),
      'A schedule keeps fewer snapshots, so the oldest are deleted.',
    ),
  ],
  'AWS::DocDB::DBCluster': [backups('BackupRetentionPeriod', 1)],
  'AWS::DocDBElastic::Cluster': [backups('BackupRetentionPeriod', 1)],
  'AWS::DynamoDB::GlobalTable': [
    EXPIRY,
    loses(
      'Replicas',
      (update, on) => dropsItem(update, on, 'Region'),
      'The replica in a region that goes is deleted, with its points to restore from.',
    ),
    loses(
      'Replicas',
      losesRecovery,
      'Point-in-time recovery is switched off in a region, so the points to restore from are deleted.',
    ),
  ],
  'AWS::DynamoDB::Table': [
    EXPIRY,
    loses(
      RECOVERY,
      (update) => switchesOff(update, `${RECOVERY}.PointInTimeRecoveryEnabled`),
      'Point-in-time recovery is switched off, so the points to restore from are deleted.',
    ),
    backups(`${RECOVERY}.RecoveryPeriodInDays`, 35),
  ],
  'AWS::ECR::Repository': [
    loses(
      IMAGE_RULES,
      ({ was, is }) => is.has(IMAGE_RULES) && was.print(IMAGE_RULES) !== is.print(IMAGE_RULES),
      'The images that the new lifecycle policy selects are deleted.',
    ),
  ],
  'AWS::ElastiCache::CacheCluster': [
    backups('SnapshotRetentionLimit', 0),
    loses('NumCacheNodes', shrinks, 'What the nodes that go hold is lost.'),
  ],
  'AWS::ElastiCache::ReplicationGroup': [backups('SnapshotRetentionLimit', 0)],
  'AWS::ElastiCache::ServerlessCache': [backups('SnapshotRetentionLimit', 0)],
  'AWS::Events::Archive': [retention('RetentionDays', Infinity, 'events')],
  'AWS::EventsV2::EventBus': [retention('StorageConfiguration.RetentionPeriodInDays', 1, 'events')],
  'AWS::FSx::FileSystem': ['Lustre', 'Ontap', 'OpenZFS', 'Windows'].map((kind) =>
    backups(`${kind}Configuration.AutomaticBackupRetentionDays`, kind === 'Lustre' ? 0 : 30),
  ),
  'AWS::IoTAnalytics::Channel': [retention('RetentionPeriod.NumberOfDays', Infinity, 'messages')],
  'AWS::IoTAnalytics::Dataset': [retention('RetentionPeriod.NumberOfDays', 90, 'results')],
  'AWS::IoTAnalytics::Datastore': [retention('RetentionPeriod.NumberOfDays', Infinity, 'messages')],
  'AWS::Kinesis::Stream': [retention('RetentionPeriodHours', 24, 'records')],
  'AWS::KinesisVideo::Stream': [retention('DataRetentionInHours', 0, 'fragments')],
  'AWS::Logs::LogGroup': [retention('RetentionInDays', Infinity, 'events')],
  'AWS::MemoryDB::Cluster': [backups('SnapshotRetentionLimit', 0)],
  'AWS::MSK::Configuration': [
    loses(
      'ServerProperties',
      ({ was, is }) => kafkaRetention(is) < kafkaRetention(was),
      'The retention is shorter, so a cluster that takes this revision deletes older messages.',
    ),
  ],
  'AWS::Neptune::DBCluster': [backups('BackupRetentionPeriod', 1)],
  'AWS::OpsWorksCM::Server': [backups('BackupRetentionCount', 1)],
  'AWS::Rbin::Rule': [retention('RetentionPeriod.RetentionPeriodValue', 0, 'deleted resources')],
  'AWS::RDS::DBCluster': [backups('BackupRetentionPeriod', 1), insights],
  'AWS::RDS::DBInstance': [
    backups('BackupRetentionPeriod', 1),
    insights,
    backups('AutomaticBackupReplicationRetentionPeriod', 1),
  ],
  'AWS::Redshift::Cluster': [backups('AutomatedSnapshotRetentionPeriod', 1), backups('SnapshotCopyRetentionPeriod', 7)],
  'AWS::S3::Bucket': [bucketExpiry],
  'AWS::S3Express::DirectoryBucket': [bucketExpiry],
  'AWS::S3Outposts::Bucket': [bucketExpiry],
  'AWS::SNS::Topic': [retention('ArchivePolicy.MessageRetentionPeriod', 0, 'archived messages')],
  'AWS::SQS::Queue': [retention('MessageRetentionPeriod', 345_600, 'messages')],
  'AWS::Timestream::Table': [retention('RetentionProperties.MagneticStoreRetentionPeriodInDays', 73_000, 'records')],
};
