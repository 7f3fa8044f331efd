// Updates that try the rules in ../management.ts.
import { change, type Cases } from './case.ts';

export const MANAGEMENT_CASES: Cases = {
  'MWAA::Environment': [
    change('conditional', 'AirflowVersion', '2.10.3', '3.0.6'),
    change('interrupt', 'AirflowVersion', '2.9.2', '2.10.3'),
    change('interrupt', 'MaxWorkers', '2', '3'),
  ],
  'Cognito::UserPool': [
    change('refused', 'UsernameConfiguration.CaseSensitive', '-', 'false'),
    change('refused', 'UsernameAttributes', '[email]', '[email, phone_number]'),
    change('modify', 'AliasAttributes', '[email, phone_number]', '[phone_number, email]'),
    change('refused', 'Schema', '[{Name: a, Mutable: false}]', '[{Name: a, Mutable: true}]'),
    change('refused', 'Schema', '[{Name: a}, {Name: b}]', '[{Name: b}]'),
    change('refused', 'Schema', '[{Name: a}]', '[{Name: a}, {Name: b, Required: true}]'),
    change('modify', 'Schema', '[{Name: a}]', '[{Name: b}, {Name: a}]'),
  ],
  'SSM::Parameter': [
    change('refused', 'Tier', 'Advanced', 'Standard'),
    change('modify', 'Tier', 'Standard', 'Advanced'),
  ],
  'SSM::Document': [
    change('replace', 'Content', 'a', 'b'),
    change('modify', 'Content', 'a', 'b', 'UpdateMethod: NewVersion'),
  ],
  'SecretsManager::Secret': [
    change('modify', 'GenerateSecretString.PasswordLength', '16', '32'),
    change('replace', 'Name', 'a', 'b'),
  ],
  'CloudFormation::WaitCondition': [
    change('refused', 'Timeout', '1', '2'),
    ['modify', 'Timeout: 1', 'Timeout: 1', 'a: b'],
  ],
  'CloudFormation::CustomResource': [
    change('refused', 'ServiceToken', 'a', 'b'),
    change('modify', 'ServiceTimeout', '1', '2'),
    change('conditional', 'Anything', 'a', 'b'),
  ],
};
