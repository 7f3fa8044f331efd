// Streams, brokers, topics and event rules.
import {
  interrupts,
  mayRefuse,
  modifies,
  needs,
  noDowngrade,
  noShrinking,
  oneAtATime,
  refuses,
  replaces,
  takesSteps,
} from './forms.ts';
import type { Rules } from './model.ts';
import { differs, goes, switchesOff, switchesOn } from './predicates.ts';

const MSK_OPERATIONS = [
  'BrokerNodeGroupInfo',
  'ClientAuthentication',
  'EnhancedMonitoring',
  'KafkaVersion',
  'NumberOfBrokerNodes',
  'StorageMode',
];

export const MESSAGING_RULES: Rules = {
  'AWS::Kinesis::Stream': [
    takesSteps(
      'ShardCount',
      'service',
      'One update can at most double or halve the shards. Get there in several.',
      ({ was, is }, on) => Math.abs(Math.log2(is.number(on) / was.number(on))) > 1,
    ),
  ],
  'AWS::KinesisFirehose::DeliveryStream': [
    refuses(
      'ExtendedS3DestinationConfiguration.DynamicPartitioningConfiguration',
      'service',
      'Dynamic partitioning is chosen when a stream is made. Make a new one under a new logical id.',
      (update, on) => switchesOn(update, `${on}.Enabled`) || switchesOff(update, `${on}.Enabled`),
    ),
    ...['ExtendedS3', 'Redshift'].map((name) =>
      refuses(
        `${name}DestinationConfiguration.S3BackupMode`,
        'reference',
        'A backup cannot be switched off. Leave it on, or make a new stream under a new logical id.',
        goes('enabled>disabled'),
      ),
    ),
  ],
  'AWS::MSK::Cluster': [
    noShrinking('BrokerNodeGroupInfo.StorageInfo.EBSStorageInfo.VolumeSize'),
    noDowngrade('KafkaVersion'),
    oneAtATime(
      MSK_OPERATIONS.join(' '),
      'service',
      'MSK takes one kind of change in an update. Deploy them one at a time.',
      ({ changed }) => MSK_OPERATIONS.filter((name) => changed.has(name)).length > 1,
    ),
    mayRefuse(
      'NumberOfBrokerNodes',
      'service',
      'It fails unless the brokers that go hold no partitions. Move those away first.',
      ({ was, is }, on) => is.number(on) < was.number(on),
    ),
  ],
  'AWS::AmazonMQ::Broker': [
    noDowngrade('EngineVersion'),
    interrupts('EngineVersion', 'service', 'The broker reboots into the new version.'),
  ],
  'AWS::SNS::Subscription': [
    needs(
      'Region',
      'reference',
      'The region cannot change alone. Change TopicArn with it, which replaces the subscription.',
      ({ was, is }, on) => was.has(on) && is.has(on),
    ),
    mayRefuse('Region', 'reference', "It fails unless the region that is added or removed is the stack's own."),
  ],
  'AWS::Events::Rule': [
    replaces('EventBusName', 'service', 'A rule cannot move to another bus, so a new one is made.', (update, on) =>
      differs(update, on, 'default'),
    ),
    modifies('EventBusName', 'service', 'It stays on the default bus.'),
  ],
};
