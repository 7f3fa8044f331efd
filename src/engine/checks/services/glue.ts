// Glue and Athena.
import { inDocument, json } from './documents.ts';
import {
  about,
  atLeastOne,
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
  together,
  warns,
  within,
} from './forms.ts';
import type { Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { cron } from './schedules.ts';
import { byName, count, texts } from './tests.ts';

export const GLUE: Service = {
  order: {
    'AWS::Glue::Table': [byName('DatabaseName', 'AWS::Glue::Database', 'DatabaseInput.Name')],
    'AWS::Glue::Trigger': [
      byName('Actions.*.JobName', 'AWS::Glue::Job', 'Name'),
      byName('WorkflowName', 'AWS::Glue::Workflow', 'Name'),
    ],
    'AWS::Athena::NamedQuery AWS::Athena::PreparedStatement': [byName('WorkGroup', 'AWS::Athena::WorkGroup', 'Name')],
  },
  agreement: { 'AWS::Glue::Crawler': [assumedBy('Role', 'glue')] },
  inside: {
    'AWS::Glue::Job': [
      ...from('api', excludes('MaxCapacity', 'WorkerType')),
      ...from(
        'reports',
        together('WorkerType NumberOfWorkers'),
        atMostOne('MaxCapacity AllocatedCapacity'),
        range('NumberOfWorkers', 2, Infinity, 'Command.Name=glueetl'),
        range('Timeout', 0, 10_080, 'Command.Name!=gluestreaming'),
        excludes('WorkerType', 'Command.Name=pythonshell'),
        about(
          'MaxCapacity',
          (it, on) => it.has(on) && ![0.0625, 1].includes(it.number(on)),
          'It has to be 0.0625 or 1',
          'Command.Name=pythonshell',
        ),
        about('MaxCapacity', (it, on) => it.number(on) % 1 > 0, 'It is a whole number', 'Command.Name=glueetl'),
        implies('WorkerType=G.025X', 'Command.Name=gluestreaming'),
        implies('WorkerType=Z.2X', 'Command.Name=glueray'),
        implies('ExecutionClass=FLEX', 'Command.Name=glueetl'),
        oneOf('Command.PythonVersion', '2 3', 'Command.Name=glueetl'),
        // A job that exists keeps its version.
        warns(
          avoids(
            'GlueVersion',
            /^(?:0\.9|[12](?:\.0)?)$/,
            'A new job cannot have this retired version',
            'Command.Name=glueetl|gluestreaming',
          ),
        ),
      ),
    ],
    'AWS::Glue::Trigger AWS::Glue::Crawler': from(
      'reports',
      about(
        'Schedule Schedule.ScheduleExpression',
        (it, on) => it.at(on).spot?.node.kind === 'scalar' && /^(?!cron\()./i.test(it.text(on)),
        'Glue takes only a cron(…)',
      ),
      cron('Schedule.ScheduleExpression'),
    ),
    'AWS::Glue::Trigger': from(
      'reports',
      cron('Schedule'),
      needs('Schedule', 'Type=SCHEDULED'),
      needs('Predicate', 'Type=CONDITIONAL'),
      needs('WorkflowName', 'Type=EVENT'),
      implies('StartOnCreation=true', 'Type!=ON_DEMAND'),
      within('Actions.*', exactlyOne('JobName CrawlerName')),
      within(
        'Predicate',
        about('Logical', (it, on) => !it.has(on) && count(it, 'Conditions') > 1, 'Several conditions need it'),
        within('Conditions.*', needs('State', 'JobName'), needs('CrawlState', 'CrawlerName')),
      ),
    ),
    'AWS::Glue::Crawler': from(
      'reports',
      about(
        'Targets',
        (it, on) => it.has(on) && !it.keys(on).some((kind) => it.has(`${on}.${kind}`)),
        'A crawler needs a target',
      ),
      needs('DatabaseName', 'Targets & !Targets.CatalogTargets'),
      within('Targets.JdbcTargets.*', needs('ConnectionName')),
      json('Configuration'),
      inDocument('Configuration', (settings) => !('Version' in settings), 'It needs a Version'),
      implies(
        'RecrawlPolicy.RecrawlBehavior=CRAWL_NEW_FOLDERS_ONLY',
        'SchemaChangePolicy.UpdateBehavior=LOG| & SchemaChangePolicy.DeleteBehavior=LOG|',
      ),
      oneOf('SchemaChangePolicy.DeleteBehavior', 'LOG', 'Targets.CatalogTargets'),
      within(
        'Targets.S3Targets.*',
        about(
          'Path',
          (it, on) => /^(?:arn:|\/)|^\$\{[^{}]+\.Arn\}/.test(it.value(on)?.text ?? ''),
          'It reads as s3://bucket/prefix',
        ),
      ),
    ),
    'AWS::Glue::Database': from('reports', warns(avoids('DatabaseInput.Name', /[A-Z]/, 'A name is in lower case'))),
    'AWS::Glue::Connection': from(
      'reports',
      within(
        'ConnectionInput',
        needs('PhysicalConnectionRequirements', 'ConnectionType=NETWORK'),
        atLeastOne(
          'ConnectionProperties.PASSWORD ConnectionProperties.ENCRYPTED_PASSWORD ConnectionProperties.SECRET_ID AuthenticationConfiguration',
          'ConnectionType=JDBC',
        ),
      ),
    ),
    'AWS::Glue::SecurityConfiguration': from(
      'reports',
      within('EncryptionConfiguration.S3Encryptions.*', needs('KmsKeyArn', 'S3EncryptionMode=SSE-KMS')),
    ),
    'AWS::Athena::WorkGroup': from(
      'reports',
      avoids('Name', /^primary$/, 'Each account has that one already'),
      within(
        'WorkGroupConfiguration',
        matches(
          'EngineVersion.SelectedEngineVersion',
          /^AUTO$| version /,
          'It reads as AUTO or "Athena engine version 3"',
        ),
        within(
          'ResultConfiguration',
          about(
            'OutputLocation',
            (it, on) =>
              /^(?!s3:\/\/|\$?\{)./.test(it.value(on)?.text ?? '') || it.target(on)?.type === 'AWS::S3::Bucket',
            'It starts with s3://',
          ),
          within('EncryptionConfiguration', needs('KmsKey', 'EncryptionOption=*_KMS')),
        ),
      ),
    ),
    'AWS::Glue::Table': from(
      'reports',
      warns(
        about(
          'TableInput.PartitionKeys',
          (it, on) =>
            texts(it, on, 'Name').some((name) =>
              texts(it, 'TableInput.StorageDescriptor.Columns', 'Name').includes(name),
            ),
          'A key of the partitions cannot be a column too, or no query runs',
        ),
      ),
    ),
  },
};
