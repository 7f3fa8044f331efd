import { about, avoids, excludes, from, implies, matches, needs, range, warns } from './forms.ts';
import type { Service } from './model.ts';
import { inOneVpc, oneZone, SUBNETS_AND_GROUPS } from './placement.ts';

const PORT = /^(?:543[1-9]|544\d|545[0-5]|819[1-9]|820\d|821[0-5])$/;
const PORTS = 'A port is from 5431 to 5455, or from 8191 to 8215';

export const REDSHIFT: Service = {
  agreement: {
    'AWS::Redshift::Cluster': [inOneVpc('ClusterSubnetGroupName VpcSecurityGroupIds.*', SUBNETS_AND_GROUPS)],
    'AWS::RedshiftServerless::Workgroup': [
      inOneVpc('SubnetIds.* SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      ...from('reports', about('SubnetIds', oneZone, 'A workgroup needs subnets in two zones at least')),
    ],
  },
  inside: {
    'AWS::Redshift::Cluster AWS::RedshiftServerless::Namespace': from(
      'api',
      matches(
        'MasterUserPassword AdminUserPassword',
        /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[^/@"'\\ ]{8,64}$/,
        `A password has 8 to 64 characters, with both cases and a digit, no space and none of / @ " ' and \\`,
      ),
    ),
    'AWS::Redshift::Cluster': from(
      'api',
      needs('NumberOfNodes', 'ClusterType=multi-node'),
      range('NumberOfNodes', 2, Infinity, 'ClusterType=multi-node'),
      range('NumberOfNodes', 0, 1, 'ClusterType=single-node'),
      implies('ClusterType=single-node', 'NodeType!=*.4xlarge|*.8xlarge|*.12xlarge|*.16xlarge'),
      range('AutomatedSnapshotRetentionPeriod', 0, 35),
      implies('AutomatedSnapshotRetentionPeriod=0', 'NodeType!=ra3.*|rg.*'),
      matches('Port', PORT, PORTS, 'NodeType=ra3.*|rg.*'),
      avoids('DBName', /^[^a-z]|[^a-z\d_+.@-]/, 'It starts with a letter, and is in lower case'),
      avoids('MasterUsername', /^public$/i, 'Redshift reserves this name'),
      needs('MasterUserPassword', 'ManageMasterPassword!=true & !SnapshotIdentifier'),
      excludes('MasterUserPassword', 'ManageMasterPassword=true'),
      excludes('MasterPasswordSecretKmsKeyId', 'ManageMasterPassword!=true'),
      excludes('ElasticIp', 'PubliclyAccessible=false'),
      warns(excludes('KmsKeyId', 'Encrypted=false')),
    ),
    'AWS::RedshiftServerless::Namespace': from(
      'reports',
      excludes('AdminUserPassword', 'ManageAdminPassword=true'),
      about(
        'DefaultIamRoleArn',
        (it, on) =>
          it.has(on) &&
          it.value(on)?.holes.every(({ source }) => source === 'own') &&
          !it
            .items('IamRoles')
            .some(
              (one) =>
                one.value()?.text === it.value(on)?.text || one.value()?.holes.some(({ source }) => source !== 'own'),
            ),
        'It has to be one of the IamRoles',
      ),
    ),
    'AWS::RedshiftServerless::Workgroup': from(
      'reports',
      about('BaseCapacity', (it, on) => it.number(on) !== 4 && it.number(on) % 8 > 0, 'It is 4, or a multiple of 8'),
      about(
        'MaxCapacity',
        (it, on) => it.number(on) > 0 && it.number(on) < it.number('BaseCapacity'),
        'It cannot be less than BaseCapacity',
      ),
      matches('Port', PORT, PORTS),
    ),
  },
};
