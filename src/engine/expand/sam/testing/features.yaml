# Templates that use as much of SAM as they can, to be compared with AWS's translator. They are not meant to deploy.
Conditions: { A: { Fn::Equals: [1, 1] }, B: { Fn::Equals: [1, 2] } }
Resources:
  Fn:
    Type: AWS::Serverless::Function
    Condition: A
    Properties:
      CodeUri: s3://b/k?versionId=3
      Handler: h
      Runtime: python3.12
      AutoPublishAlias: live-1_a
      Role: !If [B, arn, !Ref AWS::NoValue]
      EventInvokeConfig:
        MaximumRetryAttempts: 1
        DestinationConfig:
          OnSuccess: { Type: SQS, Destination: !If [B, arn, !Ref AWS::NoValue] }
          OnFailure: { Type: SNS, Destination: !If [B, !Ref AWS::NoValue, arn] }
      DeploymentPreference:
        {
          Type: !If [A, AllAtOnce, !Sub Linear10PercentEvery1Minute],
          Alarms: !If [A, [a], [!Ref AWS::NoValue]],
          Hooks: { PreTraffic: p },
          PassthroughCondition: true,
          TriggerConfigurations: [{ a: b }],
        }
      Events:
        V2:
          {
            Type: ScheduleV2,
            Properties:
              {
                ScheduleExpression: x,
                DeadLetterConfig: { Type: SQS },
                PermissionsBoundary: pb,
                Input: i,
                RetryPolicy: { MaximumRetryAttempts: 1 },
                State: DISABLED,
                GroupName: g,
                StartDate: s,
              },
          }
        V3:
          {
            Type: ScheduleV2,
            Properties:
              {
                ScheduleExpression: x,
                OmitName: true,
                RoleArn: r,
                DeadLetterConfig: { Arn: a },
                FlexibleTimeWindow: { Mode: FLEXIBLE, MaximumWindowInMinutes: 5 },
              },
          }
        Iot: { Type: IoTRule, Properties: { Sql: s, AwsIotSqlVersion: beta } }
        Alexa: { Type: AlexaSkill }
        AVeryLongEventNameThatMakesTheTargetIdLongerThanSixtyFourCharacters:
          {
            Type: EventBridgeRule,
            Properties:
              {
                Pattern: { a: [b] },
                InputTransformer: { InputTemplate: t },
                DeadLetterConfig: { Type: SQS, QueueLogicalId: Dlq },
              },
          }
        Sns:
          {
            Type: SNS,
            Properties:
              {
                Topic: t,
                SqsSubscription: { QueueArn: a, QueueUrl: u, BatchSize: 3, Enabled: false, QueuePolicyLogicalId: Pol },
              },
          }
        Msk:
          {
            Type: MSK,
            Properties:
              {
                Stream: s,
                StartingPosition: LATEST,
                Topics: [t],
                ConsumerGroupId: g,
                SchemaRegistryConfig:
                  {
                    SchemaRegistryURI: !Sub 'arn:${AWS::Partition}:glue:us-east-1:1:registry/r',
                    EventRecordFormat: JSON,
                    SchemaValidationConfigs: [{ Attribute: KEY }],
                    AccessConfigs: [{ Type: BASIC_AUTH, URI: u }],
                  },
                DestinationConfig: { OnFailure: { Type: Kafka, Destination: k } },
              },
          }
Outputs:
  O: { Value: !Sub '${Fn.Alias} ${Fn.Version.Version} ${Fn.DestinationQueue.Arn}' }
  P: { Value: !GetAtt Fn.Version.Version }
---
Resources:
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      PackageType: Image
      ImageUri: uri
      ImageConfig: { Command: [a] }
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      Description: 'café ☃'
      LoggingConfig: { LogFormat: JSON }
      FileSystemConfigs: [{ Arn: a, LocalMountPath: /mnt/a }]
      EphemeralStorage: { Size: 512 }
      Policies:
        [
          AmazonS3ReadOnlyAccess,
          AWSLambdaRole,
          { DynamoDBCrudPolicy: { TableName: t } },
          !If [A, { SQSPollerPolicy: { QueueName: q } }, !Ref AWS::NoValue],
          !If [A, AdministratorAccess, !Ref P],
          Custom,
        ]
      Events:
        A:
          {
            Type: Api,
            Properties:
              {
                Path: '/a/{id}',
                Method: get,
                ResponseTransferMode: RESPONSE_STREAM,
                TimeoutInMillis: 500,
                RequestParameters:
                  [method.request.header.A, { method.request.querystring.b.c: { Required: true, Caching: true } }],
              },
          }
        B:
          {
            Type: Api,
            Properties:
              {
                Path: '/a/{id}',
                Method: POST,
                Auth:
                  {
                    ResourcePolicy:
                      { AwsAccountWhitelist: ['1'], IpRangeBlacklist: [1.1.1.1], CustomStatements: { Effect: Allow } },
                  },
              },
          }
        C: { Type: Api, Properties: { Path: '/b/{x+}', Method: ANY, Auth: { Authorizer: AWS_IAM, InvokeRole: r } } }
        D: { Type: Api, Properties: { Path: '/c/', Method: delete } }
        E: { Type: Api, Properties: { Path: '/c', Method: put } }
        F: { Type: Api, Properties: { Path: '/', Method: put } }
        H:
          {
            Type: HttpApi,
            Properties:
              {
                Path: '/h/{a}/{proxy+}',
                Method: ANY,
                PayloadFormatVersion: '1.0',
                RouteSettings: { ThrottlingBurstLimit: 1 },
              },
          }
        I: { Type: HttpApi, Properties: { Path: '/$default', Method: any } }
Globals:
  Api:
    OpenApiVersion: 3.0.1
    Cors: { AllowOrigin: "'x'", MaxAge: 0, AllowCredentials: true }
    BinaryMediaTypes: [image~1png]
    Auth:
      ApiKeyRequired: true
      AddApiKeyRequiredToCorsPreflight: false
      UsagePlan: { CreateUsagePlan: PER_API, Quota: { Limit: 1, Period: DAY } }
      ResourcePolicy:
        {
          SourceVpcWhitelist: [vpc-1, vpce-2],
          IntrinsicVpceWhitelist: [!Ref X],
          IntrinsicVpcBlacklist: [!Ref Y],
          IpRangeWhitelist: [1.2.3.4],
          AwsAccountBlacklist: ['2'],
        }
  HttpApi:
    CorsConfiguration: !If [A, { AllowOrigins: [a], MaxAge: 1 }, !Ref AWS::NoValue]
    RouteSettings: { 'ANY /h/{a}/{proxy+}': { ThrottlingRateLimit: 1.5 } }
    Tags: { b: c, a: d }
---
Resources:
  M:
    Type: AWS::Serverless::StateMachine
    Properties:
      Definition:
        {
          StartAt: A,
          States:
            {
              A: { Type: Task, Resource: !GetAtt F.Arn, P: [!Ref X, '{{resolve:ssm:a}}', {}, [], 1.5, 'é'], End: true },
            },
        }
      DefinitionSubstitutions: { a: b }
      Tracing: { Enabled: true }
      Logging: { Level: ALL }
      Type: EXPRESS
      PermissionsBoundary: pb
      AutoPublishAlias: live
      UseAliasAsEventTarget: true
      Events:
        V2: { Type: ScheduleV2, Properties: { ScheduleExpression: x, DeadLetterConfig: { Type: SQS } } }
        A:
          {
            Type: Api,
            Properties:
              {
                Path: /a,
                Method: post,
                UnescapeMappingTemplate: true,
                RestApiId: !Ref Api,
                Auth: { ResourcePolicy: { IpRangeWhitelist: [a] } },
              },
          }
        R:
          {
            Type: EventBridgeRule,
            Properties: { Pattern: { a: [b] }, InputTransformer: { InputTemplate: t }, RuleName: n, State: DISABLED },
          }
  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: !Ref S
      DisableExecuteApiEndpoint: true
      Auth: { DefaultAuthorizer: AWS_IAM }
      Domain:
        {
          DomainName: a.b,
          CertificateArn: c,
          BasePath: [/a-b, c],
          NormalizeBasePath: false,
          MutualTlsAuthentication: { TruststoreUri: u },
          Route53: { HostedZoneId: z, SeparateRecordSetGroup: true, IpV6: true, Region: r, SetIdentifier: s },
        }
  W:
    Type: AWS::Serverless::WebSocketApi
    Condition: A
    Properties:
      RouteSelectionExpression: $request.body.action
      StageName: !Ref S
      Auth: { AuthType: CUSTOM, AuthArn: a, IdentitySource: [a] }
      Routes:
        {
          $connect: { FunctionArn: f, RequestParameters: { a: { Required: true } } },
          sendMessage: { FunctionArn: f, IntegrationTimeout: 50 },
        }
      Domain: { DomainName: w.b, CertificateArn: c, BasePath: /a/b/, Route53: { HostedZoneName: z } }
  App:
    Type: AWS::Serverless::Application
    Properties:
      { Location: 'https://x/y', Parameters: { a: b }, Tags: { a: '' }, TimeoutInMinutes: 4, NotificationARNs: [a] }
  T:
    Type: AWS::Serverless::SimpleTable
    Properties:
      { PrimaryKey: { Name: k, Type: Binary }, PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true } }
---
Resources:
  G:
    Type: AWS::Serverless::GraphQLApi
    Condition: A
    DependsOn: X
    Properties:
      SchemaUri: s3://a/b
      XrayEnabled: false
      Logging: { ExcludeVerboseContent: true, FieldLogLevel: ERROR }
      Auth:
        {
          Type: AWS_LAMBDA,
          LambdaAuthorizer: { AuthorizerUri: u },
          Additional:
            [{ Type: AMAZON_COGNITO_USER_POOLS, UserPool: { UserPoolId: p, DefaultAction: ALLOW } }, { Type: API_KEY }],
        }
      Cache: { ApiCachingBehavior: a, Ttl: 1, Type: SMALL }
      DomainName: { CertificateArn: c, DomainName: d }
      DataSources:
        DynamoDb:
          {
            T:
              {
                TableName: t,
                Region: r,
                Permissions: [Read],
                Versioned: true,
                DeltaSync: { BaseTableTTL: '1', DeltaSyncTableName: n, DeltaSyncTableTTL: '2' },
              },
            U: { TableName: t, ServiceRoleArn: r },
          }
      Functions:
        F:
          {
            DataSource: T,
            CodeUri: s3://a/c,
            Runtime: { Name: APPSYNC_JS, Version: 1.0.0 },
            Sync: { ConflictDetection: VERSION, LambdaConflictHandlerConfig: { LambdaConflictHandlerArn: a } },
          }
        H: { DataSource: !GetAtt X.Name, InlineCode: c, Runtime: { Name: APPSYNC_JS, Version: 1.0.0 } }
      Resolvers:
        Query: { q: { Pipeline: [F, H], Caching: { Ttl: 1, CachingKeys: [a] }, MaxBatchSize: 2, FieldName: f } }
---
Resources:
  F:
    {
      Type: AWS::Serverless::Function,
      Properties:
        {
          InlineCode: c,
          Handler: h,
          Runtime: r,
          Layers: [!Ref L],
          Events: { Q: { Type: SQS, Properties: { Queue: !GetAtt Q.Arn } } },
        },
    }
  L:
    {
      Type: AWS::Serverless::LayerVersion,
      Properties: { ContentUri: { Bucket: b, Key: k }, RetentionPolicy: delete, LayerName: !Sub 'a-${AWS::Region}' },
    }
  M: { Type: AWS::Serverless::StateMachine, Properties: { DefinitionUri: s3://a/b } }
  Q: { Type: AWS::SQS::Queue, DependsOn: [C1, L, T] }
  T: { Type: AWS::Serverless::SimpleTable }
  B: { Type: AWS::S3::Bucket, Connectors: { ToF: { Properties: { Destination: { Id: F }, Permissions: [Write] } } } }
  S: { Type: AWS::SNS::Topic }
  E: { Type: AWS::Events::EventBus }
  P: { Type: AWS::Location::PlaceIndex }
  D: { Type: AWS::AppSync::DataSource, Properties: { ServiceRoleArn: !GetAtt R.Arn } }
  H: { Type: AWS::Serverless::HttpApi }
  A: { Type: AWS::Serverless::Api, Properties: { StageName: a-b } }
  C1:
    {
      Type: AWS::Serverless::Connector,
      Properties:
        { Source: { Id: F }, Destination: [{ Id: M }, { Id: Q }, { Id: T }, { Id: B }], Permissions: [Write, Read] },
    }
  C2:
    {
      Type: AWS::Serverless::Connector,
      Properties: { Source: { Id: F }, Destination: [{ Id: F }, { Id: S }, { Id: E }], Permissions: [Write] },
    }
  C3:
    { Type: AWS::Serverless::Connector, Properties: { Source: { Id: F }, Destination: { Id: P }, Permissions: [Read] } }
  C4:
    {
      Type: AWS::Serverless::Connector,
      Properties:
        {
          Source: { Id: M },
          Destination: [{ Id: F }, { Id: S }, { Id: E }, { Id: Q }, { Id: B }, { Id: T }],
          Permissions: [Write],
        },
    }
  C5:
    {
      Type: AWS::Serverless::Connector,
      Properties: { Source: { Id: D }, Destination: [{ Id: F }, { Id: E }, { Id: T }], Permissions: [Write] },
    }
  C6:
    {
      Type: AWS::Serverless::Connector,
      Properties: { Source: { Id: H, Qualifier: q }, Destination: { Id: F }, Permissions: [Write] },
    }
  C7:
    {
      Type: AWS::Serverless::Connector,
      Properties: { Source: { Id: A }, Destination: { Id: F }, Permissions: [Write] },
    }
  C8:
    {
      Type: AWS::Serverless::Connector,
      Properties: { Source: { Id: Q }, Destination: { Id: F }, Permissions: [Write, Read] },
    }
  C9:
    {
      Type: AWS::Serverless::Connector,
      Properties:
        {
          Source: { Id: S },
          Destination: [{ Id: F }, { Type: AWS::SQS::Queue, Arn: a, QueueUrl: u }],
          Permissions: [Write],
        },
    }
  C10:
    { Type: AWS::Serverless::Connector, Properties: { Source: { Id: T }, Destination: { Id: F }, Permissions: [Read] } }
