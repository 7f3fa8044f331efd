import { about, atLeastOne, avoids, begins, from, needs, ordered, range, unique, within } from './forms.ts';
import type { Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { cron } from './schedules.ts';
import { byName } from './tests.ts';

const RULES = 'BackupPlan.BackupPlanRule';

export const BACKUP: Service = {
  order: {
    'AWS::Backup::BackupPlan': [byName(`${RULES}.*.TargetBackupVault`, 'AWS::Backup::BackupVault', 'BackupVaultName')],
  },
  agreement: { 'AWS::Backup::BackupSelection': [assumedBy('BackupSelection.IamRoleArn', 'backup')] },
  inside: {
    'AWS::Backup::BackupPlan': from(
      'reports',
      unique(RULES, 'RuleName'),
      within(
        `${RULES}.*`,
        avoids('RuleName', /[^\w.-]|.{51}/, 'It takes up to 50 letters, digits and _ . -'),
        cron('ScheduleExpression', [5, 6]),
        avoids('ScheduleExpression', /^cron\(\d*[*/,-]/, 'Backups are at least an hour apart'),
        range('StartWindowMinutes', 60),
        about(
          'CompletionWindowMinutes',
          (it, on) => it.number(on) < it.number('StartWindowMinutes') + 60,
          'It is at least 60 more than StartWindowMinutes',
        ),
        needs('Lifecycle.DeleteAfterDays', 'EnableContinuousBackup=true'),
        range('Lifecycle.DeleteAfterDays', 1, 35, 'EnableContinuousBackup=true'),
        within(
          'Lifecycle CopyActions.*.Lifecycle',
          about(
            'DeleteAfterDays',
            (it, on) =>
              it.number(on) > 0 &&
              it.number('MoveToColdStorageAfterDays') > 0 &&
              it.number(on) < it.number('MoveToColdStorageAfterDays') + 90,
            'A backup stays in cold storage for at least 90 days',
          ),
        ),
      ),
    ),
    'AWS::Backup::BackupVault': [
      ...from(
        'api',
        within('LockConfiguration', ordered('MinRetentionDays MaxRetentionDays'), range('ChangeableForDays', 3)),
      ),
      ...from('reference', avoids('EncryptionKeyArn', /alias\//, "It takes a key's ARN, and not its alias")),
    ],
    'AWS::Backup::BackupSelection': [
      ...from(
        'reports',
        within(
          'BackupSelection',
          atLeastOne('Resources ListOfTags'),
          begins('Resources.* NotResources.*', /^(?:arn:|\*)/, 'It takes an ARN'),
        ),
      ),
    ],
  },
};
