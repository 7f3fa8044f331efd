AWSTemplateFormatVersion: '2010-09-09'
Description: A PostgreSQL database in an existing VPC, with its address in Parameter Store and a storage alarm.

Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - Label: {default: Database}
        Parameters: [DatabaseName, MasterUsername, InstanceClass, StorageSize, Encrypted]
      - Label: {default: Resilience}
        Parameters: [MultiAz, BackupDays, ReadReplica]
      - Label: {default: Network}
        Parameters: [VpcId, SubnetIds, ClientSecurityGroup]
    ParameterLabels:
      DatabaseName: {default: Database name}
      MasterUsername: {default: Administrator}
      InstanceClass: {default: Instance class}
      StorageSize: {default: Storage (GiB)}
      Encrypted: {default: Encrypt storage}
      MultiAz: {default: Standby in a second zone}
      BackupDays: {default: Keep backups (days)}
      ReadReplica: {default: Add a read replica}
      VpcId: {default: VPC}
      SubnetIds: {default: Subnets}
      ClientSecurityGroup: {default: Clients' security group}

Parameters:
  DatabaseName:
    Type: String
    Default: orders
    AllowedPattern: '[a-z][a-z0-9_]{0,62}'
    ConstraintDescription: Use lower-case letters, digits and underscores, starting with a letter.
    Description: Changing it later replaces the database.
  MasterUsername:
    Type: String
    Default: orders_admin
    AllowedPattern: '[a-zA-Z][a-zA-Z0-9_]{0,15}'
    Description: RDS makes the password and keeps it in Secrets Manager.
  InstanceClass:
    Type: String
    Default: db.t4g.medium
    AllowedValues: [db.t4g.micro, db.t4g.medium, db.m7g.large, db.m7g.xlarge, db.r7g.large, db.r7g.xlarge]
  StorageSize:
    Type: Number
    Default: 50
    MinValue: 20
    MaxValue: 65536
  Encrypted:
    Type: String
    Default: 'true'
    AllowedValues: ['true', 'false']
  MultiAz:
    Type: String
    Default: 'false'
    AllowedValues: ['true', 'false']
  BackupDays:
    Type: Number
    Default: 7
    MinValue: 0
    MaxValue: 35
  ReadReplica:
    Type: String
    Default: 'false'
    AllowedValues: ['true', 'false']
  VpcId:
    Type: AWS::EC2::VPC::Id
  SubnetIds:
    Type: List<AWS::EC2::Subnet::Id>
    Description: At least two, in different zones.
  ClientSecurityGroup:
    Type: AWS::EC2::SecurityGroup::Id
    Description: Its members may connect on port 5432.

Rules:
  ReplicaHasBackups:
    RuleCondition: !Equals [!Ref ReadReplica, 'true']
    Assertions:
      - Assert: !Not [!Equals [!Ref BackupDays, '0']]
        AssertDescription: A read replica needs backups to be kept for at least a day.

Conditions:
  HasReplica: !Equals [!Ref ReadReplica, 'true']

Resources:
  Database:
    Type: AWS::RDS::DBInstance
    DeletionPolicy: Snapshot
    # With no UpdateReplacePolicy, a replacement loses the data. The Impact tab says so, and offers the patch.
    Properties:
      Engine: postgres
      DBName: !Ref DatabaseName
      DBInstanceClass: !Ref InstanceClass
      AllocatedStorage: !Ref StorageSize
      StorageType: gp3
      StorageEncrypted: !Ref Encrypted
      MasterUsername: !Ref MasterUsername
      ManageMasterUserPassword: true
      MultiAZ: !Ref MultiAz
      BackupRetentionPeriod: !Ref BackupDays
      PubliclyAccessible: false
      DBSubnetGroupName: !Ref SubnetGroup
      VPCSecurityGroups:
        - !GetAtt SecurityGroup.GroupId

  Replica:
    Type: AWS::RDS::DBInstance
    Condition: HasReplica
    DeletionPolicy: Delete
    Properties:
      Engine: postgres
      SourceDBInstanceIdentifier: !Ref Database
      DBInstanceClass: !Ref InstanceClass
      PubliclyAccessible: false

  SubnetGroup:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: Subnets of the orders database
      SubnetIds: !Ref SubnetIds

  SecurityGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Lets clients reach the orders database
      VpcId: !Ref VpcId
      SecurityGroupIngress:
        - IpProtocol: tcp
          FromPort: 5432
          ToPort: 5432
          SourceSecurityGroupId: !Ref ClientSecurityGroup

  AddressParameter:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/database-url
      Type: String
      Value: !Sub postgresql://${Database.Endpoint.Address}:5432/${DatabaseName}

  StorageAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Less than 5 GB of storage is left
      Namespace: AWS/RDS
      MetricName: FreeStorageSpace
      Dimensions:
        - Name: DBInstanceIdentifier
          Value: !Ref Database
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 5000000000
      ComparisonOperator: LessThanThreshold

Outputs:
  Address:
    Value: !GetAtt Database.Endpoint.Address
    Export:
      Name: !Sub ${AWS::StackName}-address
  SecretArn:
    Value: !GetAtt Database.MasterUserSecret.SecretArn
