// Types that need no other rule than this: AWS's reference says that some of their properties never change.
import type { Rules } from './model.ts';
import { fixedForGood } from './predicates.ts';

const FIXED_PROPERTIES = {
  'AWS::FMS::ResourceSet': 'Name',
  'AWS::GameLift::ContainerFleet': 'FleetRoleArn',
  'AWS::GameLift::GameServerGroup': 'VpcSubnets',
  'AWS::GlobalAccelerator::Accelerator': 'IpAddresses',
  'AWS::IoTAnalytics::Datastore': 'FileFormatConfiguration',
  'AWS::MediaConnect::Bridge': 'Name',
  'AWS::PaymentCryptography::Key': 'Exportable KeyAttributes',
  'AWS::SageMaker::Space': 'SpaceSettings.AppType',
  'AWS::WAFv2::RuleGroup': 'Capacity',
};

export const FIXED_RULES: Rules = Object.fromEntries(
  Object.entries(FIXED_PROPERTIES).map(([type, on]) => [type, [fixedForGood(on)]]),
);
