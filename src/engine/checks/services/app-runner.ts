import { about, avoids, excludes, from, implies, needs, ordered, within } from './forms.ts';
import type { Service } from './model.ts';
import { inOneVpc, SUBNETS_AND_GROUPS } from './placement.ts';
import { assumedBy } from './roles.ts';

/** By vCPU: the GB that go with it. */
const SIZES: ReadonlyMap<number, readonly number[]> = new Map([
  [0.25, [0.5, 1]],
  [0.5, [1]],
  [1, [2, 3, 4]],
  [2, [4, 6]],
  [4, [8, 10, 12]],
]);

/** Both are written as "1 vCPU" and "2 GB", or in 1,024ths of these. */
const amount = (text: string): number => (/^\d{3,}$/.test(text) ? Number(text) / 1024 : Number.parseFloat(text));
const IMAGE = 'ImageRepository.ImageRepositoryType';

export const APP_RUNNER: Service = {
  agreement: {
    'AWS::AppRunner::Service': [
      assumedBy('SourceConfiguration.AuthenticationConfiguration.AccessRoleArn', 'build.apprunner'),
      assumedBy('InstanceConfiguration.InstanceRoleArn', 'tasks.apprunner'),
    ],
    'AWS::AppRunner::VpcConnector': [inOneVpc('Subnets.* SecurityGroups.*', SUBNETS_AND_GROUPS)],
  },
  inside: {
    'AWS::AppRunner::Service': [
      ...from(
        'api',
        within(
          'InstanceConfiguration',
          about(
            'Memory',
            (it, on) => SIZES.get(amount(it.text('Cpu', '1')))?.includes(amount(it.text(on, '2'))) === false,
            'With 0.25 vCPU it is 0.5 or 1 GB, with 0.5 it is 1, with 1 it is 2 to 4, with 2 it is 4 or 6, and with 4 it is 8 to 12',
          ),
        ),
        needs(
          'InstanceConfiguration.InstanceRoleArn',
          'SourceConfiguration.ImageRepository.ImageConfiguration.RuntimeEnvironmentSecrets',
        ),
        within(
          'NetworkConfiguration.EgressConfiguration',
          needs('VpcConnectorArn', 'EgressType=VPC'),
          excludes('VpcConnectorArn', 'EgressType=DEFAULT'),
        ),
        within('ObservabilityConfiguration', needs('ObservabilityConfigurationArn', 'ObservabilityEnabled=true')),
        within(
          'SourceConfiguration',
          needs('AuthenticationConfiguration.AccessRoleArn', `${IMAGE}=ECR`),
          excludes('AuthenticationConfiguration.AccessRoleArn', `${IMAGE}=ECR_PUBLIC`),
          implies('AutoDeploymentsEnabled=true', `${IMAGE}!=ECR_PUBLIC`),
          needs('AuthenticationConfiguration.ConnectionArn', 'CodeRepository'),
          within('CodeRepository.CodeConfiguration', needs('CodeConfigurationValues', 'ConfigurationSource=API')),
          within(
            'ImageRepository',
            implies('ImageIdentifier=public.ecr.aws/*', 'ImageRepositoryType=ECR_PUBLIC'),
            within(
              'ImageConfiguration.RuntimeEnvironmentVariables.*',
              avoids('Name', /^AWSAPPRUNNER/, "Names that start with AWSAPPRUNNER are App Runner's own"),
            ),
          ),
        ),
      ),
    ],
    'AWS::AppRunner::AutoScalingConfiguration': [...from('api', ordered('MinSize MaxSize'))],
  },
};
