import type { Settings } from '../../query/settings.ts';
import { about, atLeastOne, atMostOne, avoids, excludes, from, oneOf, warns, within } from './forms.ts';
import type { Service } from './model.ts';
import { byName } from './tests.ts';

const optionOf = (it: Settings, namespace: string, name: string): Settings | undefined =>
  it
    .items('OptionSettings')
    .find((one) => one.text('OptionName') === name && one.text('Namespace') === `aws:${namespace}`);

const sizeOf = (it: Settings, name: string, absent: number): number =>
  optionOf(it, 'autoscaling:asg', name)?.number('Value') ?? absent;

export const BEANSTALK: Service = {
  order: {
    'AWS::ElasticBeanstalk::Environment AWS::ElasticBeanstalk::ConfigurationTemplate AWS::ElasticBeanstalk::ApplicationVersion':
      [byName('ApplicationName', 'AWS::ElasticBeanstalk::Application', 'ApplicationName')],
  },
  inside: {
    'AWS::ElasticBeanstalk::Environment': [
      ...from(
        'api',
        atLeastOne('SolutionStackName PlatformArn TemplateName'),
        atMostOne('SolutionStackName PlatformArn'),
        avoids(
          'EnvironmentName',
          /[^a-z\d-]|^-|-$|.{41}/i,
          'A name has up to 40 letters, digits and hyphens, and no hyphen at either end',
        ),
        excludes('CNAMEPrefix', 'Tier.Name=Worker'),
        within('Tier', oneOf('Type', 'SQS/HTTP', 'Name=Worker'), oneOf('Type', 'Standard', 'Name=WebServer')),
        warns(
          about(
            'OptionSettings',
            (it) => !optionOf(it, 'autoscaling:launchconfiguration', 'IamInstanceProfile'),
            'The instances need the option IamInstanceProfile',
            '!TemplateName & !VersionLabel',
          ),
        ),
        about(
          'OptionSettings',
          (it) => optionOf(it, 'ec2:vpc', 'VPCId') !== undefined && !optionOf(it, 'ec2:vpc', 'Subnets'),
          'The option VPCId needs the option Subnets',
          '!TemplateName & !VersionLabel',
        ),
      ),
    ],
    'AWS::ElasticBeanstalk::Environment AWS::ElasticBeanstalk::ConfigurationTemplate': [
      ...from(
        'reports',
        about(
          'OptionSettings',
          (it) => sizeOf(it, 'MinSize', 0) > sizeOf(it, 'MaxSize', Infinity),
          'The option MinSize cannot be more than MaxSize',
        ),
        warns(
          avoids(
            'SolutionStackName',
            /^64bit Amazon Linux 201\d/,
            'The platforms on the first Amazon Linux are retired',
          ),
        ),
      ),
    ],
  },
};
