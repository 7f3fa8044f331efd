// CloudFormation's own types, and those for costs.
import { arnFrom } from './arns.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  inRegion,
  needs,
  oneOf,
  range,
  warns,
  within,
} from './forms.ts';
import type { Service } from './model.ts';

const MANAGED = 'PermissionModel=SERVICE_MANAGED';

export const GOVERNANCE: Service = {
  inside: {
    'AWS::CloudFormation::StackSet': from(
      'api',
      needs('AutoDeployment', MANAGED),
      excludes('AdministrationRoleARN ExecutionRoleName', MANAGED),
      excludes('AutoDeployment', 'PermissionModel=SELF_MANAGED'),
      within(
        'StackInstancesGroup.*.DeploymentTargets',
        needs('OrganizationalUnitIds', `/${MANAGED}`),
        needs('AccountFilterType', 'Accounts & OrganizationalUnitIds'),
        excludes('OrganizationalUnitIds', '/PermissionModel=SELF_MANAGED'),
      ),
      within(
        'OperationPreferences',
        atMostOne('MaxConcurrentCount MaxConcurrentPercentage'),
        atMostOne('FailureToleranceCount FailureTolerancePercentage'),
      ),
    ),
    'AWS::CloudFormation::CustomResource': from(
      'reference',
      range('ServiceTimeout', 1, 3600),
      arnFrom('ServiceToken', 'lambda sns'),
      inRegion('ServiceToken'),
    ),
    'AWS::Budgets::Budget': from(
      'reports',
      within('Budget', atLeastOne('BudgetLimit PlannedBudgetLimits AutoAdjustData', 'BudgetType=COST|USAGE')),
      within(
        'NotificationsWithSubscribers.*',
        implies('Notification.NotificationType=FORECASTED', '/Budget.TimeUnit!=DAILY'),
        about(
          'Subscribers',
          (it, on) => it.known(on, (one) => one.text('SubscriptionType')).filter((type) => type === 'SNS').length > 1,
          'A notification goes to one topic at most',
        ),
      ),
    ),
    'AWS::CloudFormation::Stack AWS::CloudFormation::StackSet': [
      ...from(
        'reference',
        warns(avoids('TemplateURL', /^s3:\/\//, 'It starts with https://, unless the template is packaged first')),
      ),
    ],
    'AWS::CE::AnomalySubscription': [
      ...from(
        'api',
        exactlyOne('Threshold ThresholdExpression'),
        within(
          'Subscribers.*',
          oneOf('Type', 'SNS', '/Frequency=IMMEDIATE'),
          oneOf('Type', 'EMAIL', '/Frequency=DAILY|WEEKLY'),
        ),
      ),
    ],
    'AWS::CE::AnomalyMonitor': [
      ...from(
        'api',
        needs('MonitorSpecification', 'MonitorType=CUSTOM'),
        atLeastOne('MonitorDimension MonitorSpecification', 'MonitorType=DIMENSIONAL'),
      ),
    ],
  },
};
