// User pools, workflows, parameters, documents, and CloudFormation's own types.
import { interrupts, mayRefuse, mayReplace, modifies, refuses, replaces } from './forms.ts';
import type { Rules } from './model.ts';
import type { Settings } from '../../query/settings.ts';
import { dropsItem, editsItem, goes, versionIn } from './predicates.ts';

const NEW_POOL =
  'It is fixed when a pool is made, so the update fails. Make a new pool under a new logical id, and migrate the users.';

const membersOf = (settings: Settings, path: string): string =>
  settings
    .items(path)
    .map((item) => item.print())
    .toSorted()
    .join();

/** Every `Custom::` type goes by these too. */
export const CUSTOM_RESOURCE = 'AWS::CloudFormation::CustomResource';

export const MANAGEMENT_RULES: Rules = {
  'AWS::Cognito::UserPool': [
    refuses('UsernameConfiguration', 'reference', NEW_POOL),
    refuses('UsernameAttributes AliasAttributes', 'service', NEW_POOL, ({ was, is }) =>
      ['UsernameAttributes', 'AliasAttributes'].some((path) => membersOf(was, path) !== membersOf(is, path)),
    ),
    refuses(
      'Schema',
      'reports',
      'An existing attribute can be neither changed nor removed. Leave it as it is, and add one with a new name.',
      (update, on) => dropsItem(update, on, 'Name') || editsItem(update, on, 'Name', ''),
    ),
    refuses(
      'Schema',
      'service',
      'An attribute that is added later cannot be required. Add it without Required.',
      ({ was, is }, on) => {
        const old = was.by(on, 'Name');
        return [...is.by(on, 'Name')].some(([name, attribute]) => !old.has(name) && attribute.isOn('Required'));
      },
    ),
  ],
  'AWS::MWAA::Environment': [
    mayRefuse(
      'AirflowVersion',
      'service',
      'MWAA may need a new environment for another major version of Airflow.',
      ({ was, is }, on) => versionIn(was, on)[0] !== versionIn(is, on)[0],
    ),
    interrupts('AirflowVersion', 'reference', 'The environment is unavailable while its version changes.'),
  ],
  'AWS::SSM::Parameter': [
    refuses(
      'Tier',
      'service',
      'An advanced parameter cannot become a standard one. Make one with a new name.',
      goes('advanced>standard'),
    ),
  ],
  'AWS::SSM::Document': [
    modifies(
      'Content Attachments VersionName DocumentFormat TargetType Requires',
      'reference',
      'The document gains a version, which becomes its default.',
      ({ is }) => is.text('UpdateMethod') === 'NewVersion',
    ),
    replaces(
      'Content Attachments VersionName DocumentFormat TargetType Requires',
      'reference',
      'It makes a new document, unless UpdateMethod is NewVersion.',
    ),
  ],
  'AWS::SecretsManager::Secret': [
    modifies(
      'GenerateSecretString',
      'service',
      'The secret stays, but gets a newly generated value that its users do not have yet.',
    ),
  ],
  'AWS::CloudFormation::WaitCondition': [
    refuses('*', 'reference', 'A wait condition cannot be updated. Give it and its handle new logical ids.'),
  ],
  [CUSTOM_RESOURCE]: [
    refuses(
      'ServiceToken',
      'reference',
      'A custom resource cannot move to another provider. Give it a new logical id.',
    ),
    modifies('ServiceTimeout', 'service', 'It only sets how long CloudFormation waits.'),
    mayReplace(
      '*',
      'service',
      "Its provider's code decides: the resource is replaced if that answers with a new physical id.",
    ),
  ],
};
