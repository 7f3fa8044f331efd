import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import { inDocument, isPlain, json, listOf, mapOf, mapsIn, quoted, spelt } from './documents.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  below,
  excludes,
  from,
  implies,
  longest,
  matches,
  needs,
  oneOf,
  within,
} from './forms.ts';
import type { Rule, Service } from './model.ts';
import { cron, slowerThan, timeZone } from './schedules.ts';
import { byName, doubtful, forbids, is } from './tests.ts';

const standardTier = (tier: string): Rule[] => [
  {
    on: 'Value',
    when: (it) => is(it, 'Tier', tier) && it.text('Value').length > 4096,
    says: 'A standard parameter holds 4 KB.',
    source: 'api',
  },
  ...forbids(
    'Policies',
    (it) => is(it, 'Tier', tier) && it.text('Policies').includes('{'),
    'A standard parameter has no policies.',
    'api',
  ),
];

const stepsOf = (content: JsonObject): JsonObject[] => mapsIn(content['mainSteps']);

function stepFault(content: JsonObject): string | false {
  const names = stepsOf(content)
    .map((step) => step['name'])
    .filter(isPlain);
  const stray = names.find((name, at) => /[^\w.-]/.test(name) || names.indexOf(name) < at);
  return stray !== undefined && `It has the step ${quoted(stray)}.`;
}

function leadsNowhere(content: JsonObject): string | false {
  const names = listOf(content['mainSteps']).map((step) => mapOf(step)['name']);
  const ways = stepsOf(content).flatMap((step) => [step['nextStep'], /^step:(.+)/.exec(spelt(step['onFailure']))?.[1]]);
  const stray = names.every(isPlain) ? ways.filter(isPlain).find((name) => !names.includes(name)) : undefined;
  return stray !== undefined && `It has no step ${quoted(stray)}.`;
}

/** Names with a dot or a colon are outputs, variables and parameters of the store. */
function undeclared(content: JsonObject): string | false {
  const declared = content['parameters'] ?? {};
  const used = Array.from(
    JSON.stringify(content['mainSteps'] ?? []).matchAll(/\{\{ *([A-Za-z]\w*) *\}\}/g),
    ([, name = '']) => name,
  );
  const stray = isJsonObject(declared)
    ? used.find((name) => isPlain(name) && !Object.hasOwn(declared, name))
    : undefined;
  return stray !== undefined && `It does not declare ${quoted(stray)}.`;
}

const SCHEDULE = /^(?:rate|cron|at)\(.*\)$/;

const versionOf = (content: JsonObject): string => JSON.stringify(content['schemaVersion'] ?? '').replaceAll('"', '');

export const SSM: Service = {
  inside: {
    'AWS::SSM::Parameter': [
      {
        on: 'Name',
        when: (it) => /^[\w.-].*\//.test(it.value('Name')?.text ?? ''),
        says: 'A name with slashes starts with one.',
        source: 'api',
      },
      ...standardTier('Standard'),
      // An account can choose another default.
      ...doubtful(standardTier('')),
      {
        on: 'Value',
        when: (it) => /\{\{(?!resolve:) *[\w.:/-]+ *\}\}/.test(it.text('Value')),
        says: 'A value cannot hold a name in double braces.',
        source: 'api',
      },
      ...from('api', avoids('Name', /^\/?(?:aws|ssm)/i, 'A name cannot start with aws or ssm')),
      ...from(
        'reports',
        avoids('Name', /\/\/|.\/$|(?:\/[^/]+){16}/, 'A name has 15 levels at most, and none is empty'),
        about('Value', (it, on) => !!it.at(on).spot && !it.has(on), 'A parameter cannot be empty'),
        longest('Value', 8192, 'Tier=Advanced|Intelligent-Tiering'),
        matches('Value', /^ami-/, 'It takes the id of an image', 'DataType=aws:ec2:image'),
        json('Policies'),
      ),
    ],
    'AWS::SSM::Document': from(
      'reports',
      avoids('Name', /^(?:aws-|amazon|amzn)/i, 'A name cannot start with aws-, amazon or amzn'),
      inDocument(
        'Content',
        (content) => versionOf(content) === '0.3',
        'It cannot have the schemaVersion 0.3',
        'DocumentType=Command',
      ),
      inDocument(
        'Content',
        (content) => /^[12]\./.test(versionOf(content)),
        'It needs the schemaVersion 0.3',
        'DocumentType=Automation',
      ),
      inDocument(
        'Content',
        (content) => /^(?:0\.3|2\.2)$/.test(versionOf(content)) && !content['mainSteps'],
        'It needs mainSteps',
        'DocumentType=Command|Automation',
      ),
      inDocument('Content', stepFault, 'Each step needs a name of its own, without spaces'),
      inDocument('Content', leadsNowhere, 'A step leads only to another'),
      inDocument('Content', undeclared, 'Each {{ name }} has to be one of its parameters', 'DocumentType=Command'),
    ),
    'AWS::SSM::Association': [
      ...from(
        'reports',
        slowerThan('ScheduleExpression', 30),
        avoids('ScheduleExpression', /^rate/, 'It cannot be a rate', 'ApplyOnlyAtCronInterval=true'),
        atLeastOne(
          'Targets InstanceId',
          'Name=AWS-Run*Script|AWS-RunPatchBaseline|AWS-UpdateSSMAgent|AWS-ConfigureAWSPackage',
        ),
        within(
          'Targets.*',
          matches(
            'Key',
            /:|^(?:InstanceIds|ParameterValues|ResourceGroup|tag-key)$/i,
            'A key is InstanceIds, or a tag as in tag:Name',
          ),
        ),
      ),
      ...from(
        'api',
        atMostOne('InstanceId Targets'),
        implies('ScheduleOffset', 'ApplyOnlyAtCronInterval=true'),
        matches('ScheduleExpression', SCHEDULE, 'A schedule is a rate(…), a cron(…) or an at(…)'),
      ),
    ],
    'AWS::SSM::MaintenanceWindow': from(
      'reports',
      below('Cutoff', 'Duration'),
      matches('Schedule', SCHEDULE, 'A schedule is a rate(…), a cron(…) or an at(…)'),
      cron('Schedule', [6, 7]),
      timeZone('ScheduleTimezone'),
    ),
    'AWS::SSM::MaintenanceWindowTarget': from(
      'reports',
      within(
        'Targets.*',
        begins('Key', /^resource-groups:/, 'A key starts with resource-groups:', '/ResourceType=RESOURCE_GROUP'),
      ),
    ),
    'AWS::SSM::MaintenanceWindowTask': from(
      'reports',
      needs('Targets', 'TaskType=RUN_COMMAND'),
      needs('MaxConcurrency MaxErrors', 'Targets'),
      excludes('MaxConcurrency MaxErrors', '!Targets & TaskType!=RUN_COMMAND'),
      within('Targets.*', oneOf('Key', 'InstanceIds WindowTargetIds')),
      within(
        'TaskInvocationParameters',
        excludes('MaintenanceWindowRunCommandParameters', '/TaskType!=RUN_COMMAND'),
        excludes('MaintenanceWindowAutomationParameters', '/TaskType!=AUTOMATION'),
      ),
    ),
    'AWS::SSM::PatchBaseline': from(
      'api',
      within(
        'ApprovalRules.PatchRules.*',
        atMostOne('ApproveAfterDays ApproveUntilDate'),
        implies('EnableNonSecurity=true', '/OperatingSystem!=WINDOWS|'),
        within(
          'PatchFilterGroup.PatchFilters.*',
          implies('Key=MSRC_SEVERITY|PRODUCT_FAMILY|PATCH_SET', '/OperatingSystem=WINDOWS|'),
          implies('Key=SEVERITY', '/OperatingSystem!=WINDOWS|'),
          implies('Key=CLASSIFICATION', '/OperatingSystem!=UBUNTU|DEBIAN'),
        ),
      ),
    ),
  },
  order: {
    'AWS::SSM::Association': [byName('Name', 'AWS::SSM::Document', 'Name')],
  },
};
