import type { Settings } from '../../query/settings.ts';
import { about, atMostOne, excludes, from, implies, matches, needs, oneOf, range, warns, within } from './forms.ts';
import { beside, having } from './links.ts';
import type { Service } from './model.ts';
import { inOneVpc, sharedZone, SUBNETS_AND_GROUPS } from './placement.ts';
import { count } from './tests.ts';

const DOMAINS = 'AWS::OpenSearchService::Domain AWS::Elasticsearch::Domain';
const clusterOf = (it: Settings): Settings =>
  it.at(it.has('ElasticsearchClusterConfig') ? 'ElasticsearchClusterConfig' : 'ClusterConfig');
const zonesOf = (it: Settings): number =>
  clusterOf(it).isOn('ZoneAwarenessEnabled')
    ? Number(clusterOf(it).text('ZoneAwarenessConfig.AvailabilityZoneCount', '2'))
    : 1;

const isGraviton = (type: string): boolean => /^(?:[a-z]+\d+g|o[rm]\d|oi\d)/.test(type);

export const OPENSEARCH: Service = {
  order: {
    [DOMAINS]: [
      {
        on: 'VPCOptions',
        needs: (it, self) =>
          it.has('VPCOptions')
            ? ['es', 'opensearchservice'].flatMap((service) =>
                having(self, 'AWS::IAM::ServiceLinkedRole', 'AWSServiceName', `${service}.amazonaws.com`),
              )
            : undefined,
        says: 'A domain enters a VPC with the role that is linked to its service.',
        source: 'reference',
      },
      {
        on: 'LogPublishingOptions',
        needs: (it, self) => (it.has('LogPublishingOptions') ? beside(self, 'AWS::Logs::ResourcePolicy') : undefined),
        says: 'A domain checks at once that it may write its logs.',
        source: 'reports',
      },
    ],
    'AWS::OpenSearchServerless::Collection': [
      {
        on: '',
        needs: (_, self) => having(self, 'AWS::OpenSearchServerless::SecurityPolicy', 'Type', 'encryption'),
        says: 'A collection needs a policy of encryption that covers its name.',
        source: 'reference',
      },
    ],
  },
  agreement: {
    [DOMAINS]: [
      {
        on: 'VPCOptions.SubnetIds',
        when: (it) => sharedZone(it, 'VPCOptions.SubnetIds'),
        says: 'A domain takes one subnet in each zone.',
        source: 'service',
        isDoubtful: true,
      },
      inOneVpc('VPCOptions.SubnetIds.* VPCOptions.SecurityGroupIds.*', SUBNETS_AND_GROUPS),
    ],
  },
  inside: {
    [DOMAINS]: [
      {
        on: 'VPCOptions.SubnetIds',
        when: (it) => it.has('VPCOptions.SubnetIds') && count(it, 'VPCOptions.SubnetIds') !== zonesOf(it),
        says: 'A domain takes one subnet or, with zone awareness, one for each of its zones.',
        source: 'reference',
      },
      {
        each: 'ClusterConfig ElasticsearchClusterConfig',
        on: 'InstanceCount',
        when: (it, self) => zonesOf(it.of(self)) === 2 && Number(it.text('InstanceCount', '1')) % 2 === 1,
        says: 'Two zones need an even number of nodes.',
        source: 'reports',
      },
      {
        on: 'AdvancedSecurityOptions',
        when: (it) =>
          it.isOn('AdvancedSecurityOptions.Enabled') &&
          (!it.isOn('EncryptionAtRestOptions.Enabled') ||
            !it.isOn('NodeToNodeEncryptionOptions.Enabled') ||
            !it.isOn('DomainEndpointOptions.EnforceHTTPS')),
        says: 'It needs encryption at rest, encryption between nodes and EnforceHTTPS.',
        source: 'reports',
      },
      ...from(
        'reports',
        matches(
          'EngineVersion',
          /^(?:OpenSearch|Elasticsearch)_\d+\.\d+$/,
          'A version reads as OpenSearch_2.11 or Elasticsearch_7.10',
        ),
        implies(
          'ClusterConfig.InstanceType=t*|m4.*|m5.*|m6g.*|m7*|c*|r4.*|r5.*|r6g.*|r7g.*',
          'EBSOptions.EBSEnabled=true',
        ),
        implies('ClusterConfig.InstanceType=i3.*|r6gd.*', 'EBSOptions.EBSEnabled!=true'),
        implies('EncryptionAtRestOptions.Enabled=true', 'ClusterConfig.InstanceType!=t2.*|m3.*|r3.*'),
        within(
          'EBSOptions',
          needs('VolumeSize', 'EBSEnabled=true'),
          range('VolumeSize', 10, Infinity, 'EBSEnabled=true'),
          excludes('Iops', 'VolumeType=gp2|standard & Iops>0'),
          excludes('Throughput', 'VolumeType!=gp3| & Throughput>0'),
          range('Iops', 3000, Infinity, 'VolumeType=gp3 & Iops>0'),
        ),
        within(
          'ClusterConfig ElasticsearchClusterConfig',
          excludes('DedicatedMasterCount DedicatedMasterType', 'DedicatedMasterEnabled=false'),
          range('DedicatedMasterCount', 2, 5, 'DedicatedMasterEnabled=true'),
          implies('WarmEnabled=true', 'DedicatedMasterEnabled=true & InstanceType!=t2.*|t3.*'),
          range('WarmCount', 2, Infinity, 'WarmEnabled=true'),
          implies('ColdStorageOptions.Enabled=true', 'WarmEnabled=true'),
          warns(excludes('ZoneAwarenessConfig', 'ZoneAwarenessEnabled=false')),
          oneOf('ZoneAwarenessConfig.AvailabilityZoneCount', '2 3', 'ZoneAwarenessEnabled=true'),
          range(
            'InstanceCount',
            3,
            Infinity,
            'ZoneAwarenessEnabled=true & ZoneAwarenessConfig.AvailabilityZoneCount=3',
          ),
          implies(
            'MultiAZWithStandbyEnabled=true',
            'DedicatedMasterEnabled=true & ZoneAwarenessConfig.AvailabilityZoneCount=3 & InstanceType!=t2.*|t3.*',
          ),
        ),
        within('DomainEndpointOptions', needs('CustomEndpoint', 'CustomEndpointEnabled=true')),
        within('CognitoOptions', needs('UserPoolId IdentityPoolId RoleArn', 'Enabled=true')),
        within('EncryptionAtRestOptions', warns(excludes('KmsKeyId', 'Enabled=false'))),
        implies('LogPublishingOptions.AUDIT_LOGS.Enabled=true', 'AdvancedSecurityOptions.Enabled=true'),
        within(
          'AdvancedSecurityOptions',
          needs('MasterUserOptions', 'Enabled=true'),
          implies('MasterUserOptions.MasterUserName', 'InternalUserDatabaseEnabled=true'),
          within(
            'MasterUserOptions',
            atMostOne('MasterUserARN MasterUserName'),
            matches(
              'MasterUserPassword',
              /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^a-zA-Z\d]).{8,}$/,
              'A password has at least 8 characters, with both cases, a digit and a sign',
            ),
          ),
        ),
        range('EBSOptions.VolumeSize', 0, 100, 'ClusterConfig.InstanceType=t3.small.*'),
        range('EBSOptions.VolumeSize', 0, 200, 'ClusterConfig.InstanceType=t3.medium.*'),
        within('LogPublishingOptions.*', needs('CloudWatchLogsLogGroupArn', 'Enabled=true')),
        warns(
          within(
            'ClusterConfig',
            about(
              'DedicatedMasterType',
              (it, on) =>
                it.has(on) && it.has('InstanceType') && isGraviton(it.text(on)) !== isGraviton(it.text('InstanceType')),
              'Masters and data nodes are both on Graviton, or neither is',
            ),
          ),
        ),
      ),
    ],
  },
};
