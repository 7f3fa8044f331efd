// MSK and Amazon MQ.
import { about, excludes, from, implies, items, matches, needs, warns, within } from './forms.ts';
import type { Service } from './model.ts';
import { inOneVpc, sharedZone, SUBNETS_AND_GROUPS } from './placement.ts';
import { count } from './tests.ts';

const [KAFKA, BROKER] = ['AWS::MSK::Cluster', 'AWS::AmazonMQ::Broker'];
const SUBNETS = 'BrokerNodeGroupInfo.ClientSubnets';
const IN_TRANSIT = 'EncryptionInfo.EncryptionInTransit';
const RABBIT = 'EngineType=RABBITMQ';

export const BROKERS: Service = {
  agreement: {
    [KAFKA]: [
      ...from(
        'reports',
        about(SUBNETS, (it) => sharedZone(it, SUBNETS), 'Each subnet is in a zone of its own'),
      ),
      inOneVpc(`${SUBNETS}.* BrokerNodeGroupInfo.SecurityGroups.*`, SUBNETS_AND_GROUPS),
    ],
    [BROKER]: [
      ...from(
        'api',
        about('SubnetIds', (it, on) => sharedZone(it, on), 'Each subnet is in a zone of its own'),
      ),
      inOneVpc('SubnetIds.* SecurityGroups.*', SUBNETS_AND_GROUPS),
    ],
    'AWS::MSK::BatchScramSecret': from(
      'reference',
      about(
        'SecretArnList.*',
        (it) => {
          const secret = it.follow('', 'AWS::SecretsManager::Secret');
          return !secret.has('KmsKeyId') || !/^(?:AmazonMSK_|\$\{)/.test(secret.value('Name')?.text ?? '');
        },
        'The secret needs a name that starts with AmazonMSK_, and a key of your own',
      ),
    ),
  },
  inside: {
    [KAFKA]: from(
      'reports',
      items(SUBNETS, 2, 3),
      about(
        'NumberOfBrokerNodes',
        (it, on) => it.number(on) % count(it, SUBNETS) > 0,
        'It is a multiple of the number of subnets',
      ),
      implies('StorageMode=TIERED', 'BrokerNodeGroupInfo.InstanceType!=kafka.t3.small'),
      within(
        'BrokerNodeGroupInfo',
        excludes('StorageInfo', 'InstanceType=express.*'),
        // It can be turned on by an update.
        warns(matches('ConnectivityInfo.PublicAccess.Type', /^DISABLED$/, 'A new cluster cannot be public')),
        implies(
          'StorageInfo.EBSStorageInfo.ProvisionedThroughput.Enabled=true',
          'InstanceType!=*.small|*.large|*.xlarge|kafka.m5.2xlarge',
        ),
      ),
      ['Iam', 'Scram'].map((kind) =>
        implies(
          `ClientAuthentication.Sasl.${kind}.Enabled=true`,
          `${IN_TRANSIT}.ClientBroker!=PLAINTEXT & ${IN_TRANSIT}.InCluster!=false`,
        ),
      ),
      within(
        'LoggingInfo.BrokerLogs',
        within('CloudWatchLogs', needs('LogGroup', 'Enabled=true')),
        within('S3', needs('Bucket', 'Enabled=true')),
      ),
    ),
    [BROKER]: from(
      'api',
      items('SubnetIds', 2, 2, 'DeploymentMode=ACTIVE_STANDBY_MULTI_AZ'),
      items('SubnetIds', 1, 1, 'DeploymentMode=SINGLE_INSTANCE'),
      implies('DeploymentMode=CLUSTER_MULTI_AZ', `${RABBIT} & HostInstanceType!=mq.t3.micro`),
      implies('DeploymentMode=ACTIVE_STANDBY_MULTI_AZ', 'EngineType=ACTIVEMQ & StorageType!=EBS'),
      items('Users', 0, 1, RABBIT),
      implies(RABBIT, 'Logs.Audit!=true & StorageType!=EFS'),
      excludes('SecurityGroups', `${RABBIT} & PubliclyAccessible=true`),
      implies('AutoMinorVersionUpgrade=false', 'EngineVersion!=3.13*|4.*|5.18*|5.19*'),
    ),
  },
};
