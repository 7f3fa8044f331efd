import type { Settings } from '../../query/settings.ts';
import { listed } from './conditions.ts';
import {
  about,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  matches,
  needs,
  oneOf,
  range,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { is, texts } from './tests.ts';

const STREAM = 'AWS::KinesisFirehose::DeliveryStream';
const TO_S3 = 'S3DestinationConfiguration ExtendedS3DestinationConfiguration';
const TO_OTHERS =
  'AmazonOpenSearchServerless Amazonopensearchservice Elasticsearch HttpEndpoint Iceberg Redshift Snowflake Splunk'.replaceAll(
    /\w+/g,
    '$&DestinationConfiguration',
  );
const PARTITIONS = 'DynamicPartitioningConfiguration.Enabled';
const PROCESSORS = 'ProcessingConfiguration.Processors';

const parameterOf = (processor: Settings, name: string): Settings | undefined =>
  processor.items('Parameters').find((one) => is(one, 'ParameterName', name));

const hasProcessor = (it: Settings, ...types: string[]): boolean =>
  texts(it, PROCESSORS, 'Type').some((type) => types.includes(type));

const needsParameters = (type: string, ...names: string[]): Fact[] =>
  about(
    'Parameters',
    (it) => names.some((name) => !parameterOf(it, name)),
    `It needs ${listed(names, 'and')}`,
    `Type=${type}`,
  );

export const FIREHOSE: Service = {
  order: {
    [STREAM]: [
      triesAction('KinesisStreamSourceConfiguration', 'kinesis:DescribeStream', (it) => [
        it,
        'KinesisStreamSourceConfiguration.RoleARN',
      ]),
    ],
  },
  agreement: { [STREAM]: [assumedBy('RoleARN', 'firehose', { each: `${TO_S3} KinesisStreamSourceConfiguration` })] },
  inside: {
    [STREAM]: from(
      'reports',
      about(
        '',
        (it) => `${TO_S3} ${TO_OTHERS}`.split(' ').filter((key) => it.has(key)).length > 1,
        'A stream has one destination',
      ),
      needs('KinesisStreamSourceConfiguration', 'DeliveryStreamType=KinesisStreamAsSource'),
      needs('MSKSourceConfiguration', 'DeliveryStreamType=MSKAsSource'),
      excludes('KinesisStreamSourceConfiguration', 'DeliveryStreamType=DirectPut|'),
      excludes('DeliveryStreamEncryptionConfigurationInput', 'DeliveryStreamType=KinesisStreamAsSource'),
      within(
        'DeliveryStreamEncryptionConfigurationInput',
        needs('KeyARN', 'KeyType=CUSTOMER_MANAGED_CMK'),
        excludes('KeyARN', 'KeyType=AWS_OWNED_CMK'),
      ),
      range('HttpEndpointDestinationConfiguration.BufferingHints.SizeInMBs', 0, 64),
      within(
        'AmazonopensearchserviceDestinationConfiguration ElasticsearchDestinationConfiguration',
        exactlyOne('DomainARN ClusterEndpoint'),
      ),
      oneOf('RedshiftDestinationConfiguration.S3Configuration.CompressionFormat', 'UNCOMPRESSED GZIP'),
      within(
        `${TO_S3} ${TO_OTHERS}`,
        within('CloudWatchLoggingOptions', needs('LogGroupName LogStreamName', 'Enabled=true')),
        needs(PROCESSORS, 'ProcessingConfiguration.Enabled=true'),
        within(
          `${PROCESSORS}.*`,
          needsParameters('Lambda', 'LambdaArn'),
          needsParameters('MetadataExtraction', 'MetadataExtractionQuery', 'JsonParsingEngine'),
          about(
            'Parameters',
            (it) => !parameterOf(it, 'BufferSizeInMBs') !== !parameterOf(it, 'BufferIntervalInSeconds'),
            'BufferSizeInMBs and BufferIntervalInSeconds go together',
          ),
          within(
            'Parameters.*',
            range('ParameterValue', 0.2, 3, 'ParameterName=BufferSizeInMBs'),
            range('ParameterValue', 0, 900, 'ParameterName=BufferIntervalInSeconds'),
          ),
        ),
      ),
      within(
        TO_S3,
        within('EncryptionConfiguration', atMostOne('NoEncryptionConfig KMSEncryptionConfig')),
        about(
          'ErrorOutputPrefix',
          (it, on) => !it.has(on) && it.value('Prefix')?.text.includes('!{'),
          'A prefix with expressions needs one for errors too',
        ),
        avoids(
          'Prefix ErrorOutputPrefix',
          /!\{(?!(?:timestamp|firehose|partitionKeyFrom(?:Query|Lambda)):[^{}]+\})/,
          'An expression reads as !{timestamp:…}, !{firehose:…} or !{partitionKeyFromQuery:…}',
        ),
        avoids('Prefix', /!\{firehose:error-output-type/, 'The type of error belongs in ErrorOutputPrefix'),
        matches(
          'ErrorOutputPrefix',
          /^(?!.*!\{)|!\{firehose:error-output-type\}/,
          'With any expression, it needs !{firehose:error-output-type} too',
        ),
        avoids('ErrorOutputPrefix', /!\{partitionKey/, 'It takes no keys of partitions'),
        avoids('Prefix', /!\{partitionKey/, 'It takes no keys of partitions', `${PARTITIONS}!=true`),
      ),
      within(
        'ExtendedS3DestinationConfiguration',
        needs('S3BackupConfiguration', 'S3BackupMode=Enabled'),
        implies(`${PARTITIONS}=true`, 'ProcessingConfiguration.Enabled!=false'),
        range('BufferingHints.SizeInMBs', 64, Infinity, `${PARTITIONS}=true`),
        range('BufferingHints.SizeInMBs', 64, Infinity, 'DataFormatConversionConfiguration.Enabled=true'),
        oneOf('CompressionFormat', 'UNCOMPRESSED', 'DataFormatConversionConfiguration.Enabled=true'),
        within(
          'DataFormatConversionConfiguration',
          needs('SchemaConfiguration InputFormatConfiguration OutputFormatConfiguration', 'Enabled=true'),
        ),
        about(
          'Prefix',
          (it, on) => !it.text(on).includes('!{partitionKey'),
          'It needs a key of the partitions',
          `${PARTITIONS}=true`,
        ),
        about(
          'Prefix',
          (it, on) => it.value(on)?.text.includes('!{partitionKeyFromQuery') && !hasProcessor(it, 'MetadataExtraction'),
          'A key from a query needs a MetadataExtraction processor',
          `${PARTITIONS}=true`,
        ),
        about(
          PROCESSORS,
          (it) => hasProcessor(it, 'MetadataExtraction', 'RecordDeAggregation'),
          'It takes no MetadataExtraction or RecordDeAggregation',
          `ProcessingConfiguration.Enabled=true & ${PARTITIONS}!=true`,
        ),
      ),
    ),
  },
};
