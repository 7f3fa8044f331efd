import type { JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { endsWithoutStar, startsWithName } from './arns.ts';
import { documentAt, inDocument, isNoJson, isUnsure, mapOf, quoted, spelt } from './documents.ts';
import { about, atMostOne, avoids, excludes, from, items, longest, needs, within } from './forms.ts';
import type { Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { definitionFault, isDistributed, statesIn } from './states-language.ts';
import { is, isOtherThan } from './tests.ts';

const MACHINE = 'AWS::StepFunctions::StateMachine';
const DEFINITIONS = 'Definition DefinitionString';

const logs = (it: Settings): boolean => isOtherThan(it, 'LoggingConfiguration.Level', 'OFF');
const resourcesIn = (definition: JsonObject): string[] =>
  statesIn(definition).map(({ fields }) => spelt(fields['Resource']));

/** For these, Step Functions makes a rule in EventBridge, with the machine's role. */
const needsRule = (it: Settings): boolean =>
  !is(it, 'StateMachineType', 'EXPRESS') &&
  DEFINITIONS.split(' ').some((on) =>
    resourcesIn(mapOf(documentAt(it, on))).some((arn) =>
      /:states:::(?:ecs:runTask|batch:submitJob|states:startExecution|codebuild:startBuild)\.sync/.test(arn),
    ),
  );

function lacksSubstitution(definition: JsonObject, it: Settings): string | undefined {
  const names = resourcesIn(definition).flatMap((arn) => /^\$\{(\w+)\}$/.exec(arn)?.[1] ?? []);
  const missing = names.find((name) => !it.keys('DefinitionSubstitutions').includes(name));
  return missing && `Nothing stands for ${quoted(missing)}.`;
}

const TAKES_ARN = "A task's Resource takes an ARN, which GetAtt with Arn gives here.";

/** The definition, once parsed, no longer tells what an unknown part stands for, so its text is read. */
function callsByName(it: Settings, self: Located): boolean {
  const named = it.value('DefinitionString')?.text.matchAll(/"Resource"\s*:\s*"(\$\{[^"]+)"/g) ?? [];
  return (
    [...named].some(([, text]) => startsWithName(self, text)) &&
    statesIn(mapOf(documentAt(it, 'DefinitionString'))).some(({ fields }) => isUnsure(fields['Resource']))
  );
}

const standsForResource = (it: Settings, self: Located): boolean =>
  DEFINITIONS.split(' ').some((on) =>
    resourcesIn(mapOf(documentAt(it.of(self), on))).includes(`\${${it.spot?.path.at(-1)}}`),
  );

export const STEP_FUNCTIONS: Service = {
  order: {
    [MACHINE]: [
      triesAction('LoggingConfiguration', 'logs:CreateLogDelivery', (it) => logs(it) && [it, 'RoleArn']),
      triesAction('RoleArn', 'events:PutRule', (it) => needsRule(it) && [it, 'RoleArn']),
    ],
  },
  agreement: {
    [MACHINE]: [
      assumedBy('RoleArn', 'states', { isDoubtful: true }),
      ...from(
        'reports',
        { on: 'DefinitionString', when: callsByName, says: TAKES_ARN },
        {
          each: 'DefinitionSubstitutions.*',
          on: '',
          when: (it, self) => startsWithName(self, it.value()?.text) && standsForResource(it, self),
          says: TAKES_ARN,
        },
      ),
    ],
  },
  inside: {
    [MACHINE]: from(
      'reports',
      atMostOne(`${DEFINITIONS} DefinitionS3Location`),
      about(
        'DefinitionString',
        (it, on) => !it.has('DefinitionSubstitutions') && isNoJson(it, on),
        'It has to be JSON',
      ),
      inDocument(DEFINITIONS, definitionFault, 'Step Functions checks a definition at once'),
      inDocument(DEFINITIONS, lacksSubstitution, 'Each ${name} needs a key in DefinitionSubstitutions'),
      inDocument(
        DEFINITIONS,
        (definition) =>
          statesIn(definition).some(({ flow }) => isDistributed(flow)) ||
          resourcesIn(definition).some((arn) => /:states:::[\w:-]+\.(?:sync|waitForTaskToken)\b|:activity:/.test(arn)),
        'It cannot use .sync, .waitForTaskToken, an activity or a distributed map',
        'StateMachineType=EXPRESS',
      ),
      avoids(
        'StateMachineName',
        /[\s<>{}[\]?*"#%\\^|~`$&,;:/]/,
        'A name has no spaces, brackets or wildcards, and none of " # % \\ ^ | ~ ` $ & , ; : /',
      ),
      longest('StateMachineName', 80),
      within(
        'LoggingConfiguration',
        needs('Destinations', 'Level!=OFF|'),
        items('Destinations', 0, 1),
        within(
          'Destinations.*.CloudWatchLogsLogGroup',
          about('LogGroupArn', endsWithoutStar, "The group's ARN ends in :*", '/LoggingConfiguration.Level!=OFF|'),
        ),
      ),
      within(
        'EncryptionConfiguration',
        needs('KmsKeyId', 'Type=CUSTOMER_MANAGED_KMS_KEY'),
        excludes('KmsKeyId', 'Type=AWS_OWNED_KEY'),
      ),
    ),
  },
};
