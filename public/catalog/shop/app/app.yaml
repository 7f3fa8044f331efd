AWSTemplateFormatVersion: '2010-09-09'
Description: Takes orders from a queue, and keeps them in a database.
Transform: AWS::Serverless-2016-10-31

Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - Label: { default: Application }
        Parameters: [Stage, WorkerTimeout, KeepOrdersDays]
      - Label: { default: Database }
        Parameters: [DatabaseName, DatabaseClass, StorageGiB, SupportCidr]
    ParameterLabels:
      WorkerTimeout: { default: Seconds for one order }
      KeepOrdersDays: { default: Days that an order may wait }
      DatabaseName: { default: Database name }
      DatabaseClass: { default: Instance class }
      StorageGiB: { default: Storage in GiB }
      SupportCidr: { default: Support's addresses }

Parameters:
  Stage:
    Type: String
    AllowedValues: [dev, prod]
    Description: Chooses the network and the alerts to use. Production runs in two zones.
  WorkerTimeout:
    Type: Number
    Default: 30
    MinValue: 1
    MaxValue: 120
    Description: The worker is stopped after this long.
  KeepOrdersDays:
    Type: String
    Default: '4'
    AllowedValues: ['1', '4', '14']
    Description: An order that nobody has taken by then is dropped.
  DatabaseName:
    Type: String
    Default: orders
    AllowedPattern: '[a-z][a-z0-9]{0,62}'
    ConstraintDescription: Use lower-case letters and digits, and start with a letter.
    Description: The database that is made on the instance.
  DatabaseClass:
    Type: String
    Default: db.t4g.micro
    AllowedValues: [db.t4g.micro, db.t4g.medium, db.m7g.large]
    Description: The size of the database's instance.
  StorageGiB:
    Type: Number
    Default: 20
    MinValue: 20
    Description: Storage can grow, but never shrink.
  SupportCidr:
    Type: String
    Default: 10.99.0.0/24
    Description: A range that may reach the database, besides the VPC itself.

Mappings:
  Retention:
    '1': { Seconds: 86400 }
    '4': { Seconds: 345600 }
    '14': { Seconds: 1209600 }

Conditions:
  IsProd: !Equals [!Ref Stage, prod]

Resources:
  Orders:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 720
      MessageRetentionPeriod: !FindInMap [Retention, !Ref KeepOrdersDays, Seconds]

  Receipts:
    Type: AWS::S3::Bucket

  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: python3.13
      Handler: index.handler
      Timeout: !Ref WorkerTimeout
      InlineCode: |
        def handler(event, context):
            print(len(event["Records"]), "orders")
      Environment:
        Variables:
          DATABASE_HOST: !GetAtt Database.Outputs.Host
      Policies:
        - S3WritePolicy: { BucketName: !Ref Receipts }
      Events:
        Orders:
          Type: SQS
          Properties: { Queue: !GetAtt Orders.Arn }

  Backlog:
    Type: AWS::CloudWatch::Alarm
    Condition: IsProd
    Properties:
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{ Name: QueueName, Value: !GetAtt Orders.QueueName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      Threshold: 900
      ComparisonOperator: GreaterThanThreshold
      AlarmActions:
        - Fn::ImportValue: !Sub shop-alerts-${Stage}-TopicArn

  Database:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: database.yaml
      Parameters:
        Network: !Sub shop-network-${Stage}
        Name: !Ref DatabaseName
        Class: !Ref DatabaseClass
        StorageGiB: !Ref StorageGiB
        TwoZones: !If [IsProd, 'true', 'false']
        SupportCidr: !Ref SupportCidr

Outputs:
  QueueUrl:
    Value: !Ref Orders
