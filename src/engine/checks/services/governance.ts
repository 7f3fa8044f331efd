// CloudFormation's own types, and budgets.
import { arnFrom } from './arns.ts';
import { about, atLeastOne, atMostOne, excludes, from, implies, inRegion, needs, range, within } from './forms.ts';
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
  },
};
