AWSTemplateFormatVersion: '2010-09-09'
Description: A PostgreSQL instance in the shop's network.

Parameters:
  Network: { Type: String, Description: The name of the network's stack. }
  Name: { Type: String }
  Class: { Type: String }
  StorageGiB: { Type: Number, MaxValue: 1000 }
  TwoZones: { Type: String, AllowedValues: ['true', 'false'] }
  SupportCidr: { Type: String }

Resources:
  Subnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: The shop's private subnets
      SubnetIds: !Split [',', { Fn::ImportValue: !Sub '${Network}-SubnetIds' }]

  Firewall:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Who may reach the database
      VpcId: { Fn::ImportValue: !Sub '${Network}-VpcId' }
      SecurityGroupIngress:
        - { IpProtocol: tcp, FromPort: 5432, ToPort: 5432, CidrIp: { Fn::ImportValue: !Sub '${Network}-VpcCidr' } }
        - { IpProtocol: tcp, FromPort: 5432, ToPort: 5432, CidrIp: !Ref SupportCidr }

  Instance:
    Type: AWS::RDS::DBInstance
    Properties:
      Engine: postgres
      DBName: !Ref Name
      DBInstanceClass: !Ref Class
      AllocatedStorage: !Ref StorageGiB
      MultiAZ: !Ref TwoZones
      MasterUsername: shop
      ManageMasterUserPassword: true
      StorageEncrypted: true
      PubliclyAccessible: false
      DBSubnetGroupName: !Ref Subnets
      VPCSecurityGroups: [!GetAtt Firewall.GroupId]

Outputs:
  Host:
    Value: !GetAtt Instance.Endpoint.Address
