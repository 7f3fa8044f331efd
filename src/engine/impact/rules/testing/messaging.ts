// Updates that try the rules in ../messaging.ts.
import { change, tagged, versions, type Cases } from './case.ts';

const brokers = (size: number) => `BrokerNodeGroupInfo: {StorageInfo: {EBSStorageInfo: {VolumeSize: ${size}}}}`;
const FIREHOSE = 'ExtendedS3DestinationConfiguration';

export const MESSAGING_CASES: Cases = {
  'Kinesis::Stream': [
    change('refused', 'ShardCount', '2', '5'),
    change('refused', 'ShardCount', '5', '2'),
    change('modify', 'ShardCount', '2', '4'),
    change('modify', 'ShardCount', '8', '-'),
  ],
  'KinesisFirehose::DeliveryStream': [
    change('refused', `${FIREHOSE}.DynamicPartitioningConfiguration.Enabled`, 'false', 'true'),
    change('modify', `${FIREHOSE}.DynamicPartitioningConfiguration.RetryOptions.DurationInSeconds`, '1', '2'),
    ...[FIREHOSE, 'RedshiftDestinationConfiguration'].flatMap((key) => [
      change('refused', `${key}.S3BackupMode`, 'Enabled', 'Disabled'),
      change('modify', `${key}.S3BackupMode`, 'Disabled', 'Enabled'),
    ]),
  ],
  'MSK::Cluster': [
    ['refused', brokers(100), brokers(50)],
    ['modify', brokers(50), brokers(100)],
    ...versions('KafkaVersion'),
    ['refused', `${brokers(50)}, NumberOfBrokerNodes: 3`, `${brokers(100)}, NumberOfBrokerNodes: 6`],
    change('conditional', 'NumberOfBrokerNodes', '6', '3'),
    change('modify', 'NumberOfBrokerNodes', '3', '6'),
  ],
  'AmazonMQ::Broker': [...versions('EngineVersion', 'interrupt'), tagged],
  'SNS::Subscription': [
    change('refused', 'Region', 'a', 'b'),
    change('conditional', 'Region', '-', 'a'),
    ['replace', 'Region: a, TopicArn: a', 'Region: b, TopicArn: b'],
    change('modify', 'RawMessageDelivery', '-', 'true'),
  ],
  'Events::Rule': [
    change('replace', 'EventBusName', '-', 'a', 'Name: a'),
    change('modify', 'EventBusName', '-', 'default'),
  ],
};
