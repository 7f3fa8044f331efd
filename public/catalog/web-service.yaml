AWSTemplateFormatVersion: '2010-09-09'
Description: A container on Fargate behind a load balancer, in its own VPC, with an optional cache, work queue and alarms.

Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - Label: {default: Service}
        Parameters: [ServiceName, Stage, ImageUri, ContainerPort, Command, LogLevel, FeatureFlags, ApiToken]
      - Label: {default: Capacity}
        Parameters: [TaskSize, Architecture, EphemeralStorage, UseSpot, MinTasks, MaxTasks, TargetCpu, ScaleInCooldown, ScaleOutCooldown]
      - Label: {default: Network}
        Parameters: [VpcCidr, AllowedCidr, PrivateTasks, FlowLogs]
      - Label: {default: Load balancer}
        Parameters: [Scheme, IdleTimeout, Http2, StickySessions, DeregistrationDelay, RoutingAlgorithm, AccessLogBucket]
      - Label: {default: Domain and TLS}
        Parameters: [DomainName, HostedZoneId, CertificateArn, TlsPolicy]
      - Label: {default: Health checks}
        Parameters: [HealthPath, HealthInterval, HealthyThreshold, UnhealthyThreshold, HealthyCodes, GracePeriod]
      - Label: {default: Deployment}
        Parameters: [MinHealthyPercent, MaxPercent, RollBackOnFailure, EnableExec]
      - Label: {default: Cache}
        Parameters: [EnableCache, CacheNodeType, CacheNodes, CacheSnapshotDays]
      - Label: {default: Work queue}
        Parameters: [EnableQueue, VisibilityTimeout, MaxReceives, QueueActions]
      - Label: {default: Monitoring}
        Parameters: [LogRetention, ContainerInsights, AlarmEmail, ErrorThreshold, LatencyThreshold]
      - Label: {default: Bastion host}
        Parameters: [EnableBastion, BastionImage, BastionType]
    ParameterLabels:
      ServiceName: {default: Service name}
      ImageUri: {default: Container image}
      ContainerPort: {default: Container port}
      LogLevel: {default: Log level}
      FeatureFlags: {default: Feature flags}
      ApiToken: {default: API token}
      TaskSize: {default: Task size}
      EphemeralStorage: {default: Scratch disk (GiB)}
      UseSpot: {default: Use Fargate Spot}
      MinTasks: {default: Fewest tasks}
      MaxTasks: {default: Most tasks}
      TargetCpu: {default: Target CPU use (%)}
      ScaleInCooldown: {default: Scale-in cooldown (seconds)}
      ScaleOutCooldown: {default: Scale-out cooldown (seconds)}
      VpcCidr: {default: VPC CIDR}
      AllowedCidr: {default: Allowed clients}
      PrivateTasks: {default: Run tasks in private subnets}
      FlowLogs: {default: Flow logs}
      IdleTimeout: {default: Idle timeout (seconds)}
      Http2: {default: HTTP/2}
      StickySessions: {default: Sticky sessions}
      DeregistrationDelay: {default: Draining time (seconds)}
      RoutingAlgorithm: {default: Routing algorithm}
      AccessLogBucket: {default: Access log bucket}
      DomainName: {default: Domain name}
      HostedZoneId: {default: Hosted zone}
      CertificateArn: {default: Certificate ARN}
      TlsPolicy: {default: TLS policy}
      HealthPath: {default: Health check path}
      HealthInterval: {default: Check interval (seconds)}
      HealthyThreshold: {default: Passes until healthy}
      UnhealthyThreshold: {default: Failures until unhealthy}
      HealthyCodes: {default: Success codes}
      GracePeriod: {default: Start-up grace (seconds)}
      MinHealthyPercent: {default: Minimum running (%)}
      MaxPercent: {default: Maximum running (%)}
      RollBackOnFailure: {default: Roll back a failed deployment}
      EnableExec: {default: Allow ECS Exec}
      EnableCache: {default: Add a cache}
      CacheNodeType: {default: Cache node type}
      CacheNodes: {default: Cache nodes}
      CacheSnapshotDays: {default: Keep snapshots (days)}
      EnableQueue: {default: Add a work queue}
      VisibilityTimeout: {default: Visibility timeout (seconds)}
      MaxReceives: {default: Attempts per message}
      QueueActions: {default: Queue permissions}
      LogRetention: {default: Keep logs (days)}
      ContainerInsights: {default: Container Insights}
      AlarmEmail: {default: Alarm email}
      ErrorThreshold: {default: Server errors per minute}
      LatencyThreshold: {default: Slow response (seconds)}
      EnableBastion: {default: Add a bastion host}
      BastionImage: {default: Bastion image}
      BastionType: {default: Bastion instance type}

Parameters:
  ServiceName:
    Type: String
    Default: storefront
    Description: Used in the names of the cluster, the log group and the exports.
    MinLength: 3
    MaxLength: 24
    AllowedPattern: '[a-z][a-z0-9-]*'
    ConstraintDescription: Use 3 to 24 lower-case letters, digits and hyphens, starting with a letter.
  Stage:
    Type: String
    Default: dev
    AllowedValues: [dev, staging, prod]
    Description: Production protects the load balancer from deletion, and needs an alarm email.
  ImageUri:
    Type: String
    Default: public.ecr.aws/nginx/nginx:stable
    MinLength: 1
    Description: The repository and tag to run.
  ContainerPort: {Type: Number, Default: 80, MinValue: 1, MaxValue: 65535}
  Command:
    Type: CommaDelimitedList
    Default: ''
    Description: One item per argument. Leave it empty to keep the image's own command.
  LogLevel: {Type: String, Default: info, AllowedValues: [debug, info, warn, error]}
  FeatureFlags:
    Type: CommaDelimitedList
    Default: search,reviews
    AllowedPattern: '[a-z0-9-]*'
    ConstraintDescription: Each flag is made of lower-case letters, digits and hyphens.
    Description: Passed to the container as FEATURE_FLAGS.
  ApiToken:
    Type: String
    NoEcho: true
    Default: ''
    MaxLength: 128
    Description: Optional. Kept in Secrets Manager and passed to the container as API_TOKEN.

  TaskSize:
    Type: String
    Default: small
    AllowedValues: [small, medium, large, xlarge]
    Description: From 0.25 vCPU with 512 MiB to 2 vCPU with 4 GiB.
  Architecture: {Type: String, Default: ARM64, AllowedValues: [ARM64, X86_64]}
  EphemeralStorage: {Type: Number, Default: 21, MinValue: 21, MaxValue: 200}
  UseSpot:
    Type: String
    Default: 'false'
    AllowedValues: ['true', 'false']
    Description: Cheaper, but tasks can be stopped at two minutes' notice.
  MinTasks: {Type: Number, Default: 1, MinValue: 1, MaxValue: 100}
  MaxTasks: {Type: Number, Default: 4, MinValue: 1, MaxValue: 500}
  TargetCpu: {Type: Number, Default: 60, MinValue: 10, MaxValue: 90}
  ScaleInCooldown: {Type: Number, Default: 300, MinValue: 0}
  ScaleOutCooldown: {Type: Number, Default: 60, MinValue: 0}

  VpcCidr:
    Type: String
    Default: 10.0.0.0/16
    AllowedPattern: '(\d{1,3}\.){3}\d{1,3}/(1[6-9]|2[0-2])'
    ConstraintDescription: Use a CIDR block from /16 to /22, such as 10.0.0.0/16.
    Description: Four /24 subnets are cut from it.
  AllowedCidr:
    Type: String
    Default: 0.0.0.0/0
    AllowedPattern: '(\d{1,3}\.){3}\d{1,3}/(\d|[12]\d|3[0-2])'
    ConstraintDescription: Use a CIDR block, such as 203.0.113.0/24.
    Description: The addresses that may reach the load balancer.
  PrivateTasks:
    Type: String
    Default: 'true'
    AllowedValues: ['true', 'false']
    Description: Adds two private subnets and a NAT gateway.
  FlowLogs: {Type: String, Default: NONE, AllowedValues: [NONE, REJECT, ACCEPT, ALL]}

  Scheme: {Type: String, Default: internet-facing, AllowedValues: [internet-facing, internal]}
  IdleTimeout: {Type: Number, Default: 60, MinValue: 1, MaxValue: 4000}
  Http2: {Type: String, Default: 'true', AllowedValues: ['true', 'false']}
  StickySessions: {Type: String, Default: 'false', AllowedValues: ['true', 'false']}
  DeregistrationDelay: {Type: Number, Default: 30, MinValue: 0, MaxValue: 3600}
  RoutingAlgorithm: {Type: String, Default: round_robin, AllowedValues: [round_robin, least_outstanding_requests]}
  AccessLogBucket:
    Type: String
    Default: ''
    Description: An existing bucket that the load balancer may write to. Leave it empty for no access logs.

  DomainName:
    Type: String
    Default: ''
    Description: Optional, such as shop.example.com.
  HostedZoneId:
    Type: String
    Default: ''
    AllowedPattern: '(Z[A-Z0-9]+)?'
    ConstraintDescription: A hosted zone's id starts with Z.
  CertificateArn:
    Type: String
    Default: ''
    AllowedPattern: '(arn:aws[a-z-]*:acm:.+)?'
    ConstraintDescription: Use the ARN of a certificate in ACM.
    Description: With a certificate, the service answers on HTTPS and redirects HTTP.
  TlsPolicy:
    Type: String
    Default: ELBSecurityPolicy-TLS13-1-2-2021-06
    AllowedValues: [ELBSecurityPolicy-TLS13-1-2-2021-06, ELBSecurityPolicy-TLS13-1-3-2021-06]

  HealthPath:
    Type: String
    Default: /
    AllowedPattern: '/.*'
    ConstraintDescription: The path starts with a slash.
  HealthInterval: {Type: Number, Default: 15, MinValue: 6, MaxValue: 300}
  HealthyThreshold: {Type: Number, Default: 2, MinValue: 2, MaxValue: 10}
  UnhealthyThreshold: {Type: Number, Default: 3, MinValue: 2, MaxValue: 10}
  HealthyCodes: {Type: List<Number>, Default: '200,204'}
  GracePeriod: {Type: Number, Default: 60, MinValue: 0}

  MinHealthyPercent: {Type: Number, Default: 100, MinValue: 0, MaxValue: 100}
  MaxPercent: {Type: Number, Default: 200, MinValue: 100, MaxValue: 400}
  RollBackOnFailure: {Type: String, Default: 'true', AllowedValues: ['true', 'false']}
  EnableExec:
    Type: String
    Default: 'false'
    AllowedValues: ['true', 'false']
    Description: Lets operators open a shell in a running task.

  EnableCache: {Type: String, Default: 'false', AllowedValues: ['true', 'false']}
  CacheNodeType:
    Type: String
    Default: cache.t4g.micro
    AllowedValues: [cache.t4g.micro, cache.t4g.small, cache.t4g.medium, cache.m7g.large, cache.m7g.xlarge, cache.r7g.large, cache.r7g.xlarge]
  CacheNodes: {Type: Number, Default: 2, MinValue: 2, MaxValue: 6}
  CacheSnapshotDays: {Type: Number, Default: 1, MinValue: 0, MaxValue: 35}

  EnableQueue: {Type: String, Default: 'true', AllowedValues: ['true', 'false']}
  VisibilityTimeout:
    Type: Number
    Default: 30
    Description: How long a message stays hidden while one task works on it.
  MaxReceives: {Type: Number, Default: 5, MinValue: 1, MaxValue: 1000}
  QueueActions:
    Type: CommaDelimitedList
    Default: sqs:SendMessage,sqs:ReceiveMessage,sqs:DeleteMessage
    AllowedValues: ['sqs:SendMessage', 'sqs:ReceiveMessage', 'sqs:DeleteMessage', 'sqs:ChangeMessageVisibility', 'sqs:GetQueueAttributes']

  LogRetention: {Type: Number, Default: 30, AllowedValues: [1, 7, 14, 30, 90, 180, 365]}
  ContainerInsights: {Type: String, Default: disabled, AllowedValues: [disabled, enabled, enhanced]}
  AlarmEmail:
    Type: String
    Default: ''
    AllowedPattern: '([^@\s]+@[^@\s]+\.[^@\s]+)?'
    ConstraintDescription: Use an email address, or leave it empty for no alarms.
  ErrorThreshold: {Type: Number, Default: 10, MinValue: 1}
  LatencyThreshold: {Type: Number, Default: 1.5, MinValue: 0.1}

  EnableBastion:
    Type: String
    Default: 'false'
    AllowedValues: ['true', 'false']
    Description: An instance with no open ports, reached through Session Manager.
  BastionImage:
    Type: AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>
    Default: /aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-arm64
  BastionType: {Type: String, Default: t4g.nano, AllowedValues: [t4g.nano, t4g.micro, t4g.small]}

  Team:
    Type: String
    Default: web
    Description: Written to the team tag.
  CostCenter:
    Type: String
    Default: '0420'
    AllowedPattern: '\d{4}'
    ConstraintDescription: A cost center has four digits.

Rules:
  ProductionIsWatched:
    RuleCondition: !Equals [!Ref Stage, prod]
    Assertions:
      - Assert: !Not [!Equals [!Ref AlarmEmail, '']]
        AssertDescription: Production needs an alarm email.
      - Assert: !Equals [!Ref UseSpot, 'false']
        AssertDescription: Production does not run on Fargate Spot.
  DomainHasZone:
    RuleCondition: !Not [!Equals [!Ref DomainName, '']]
    Assertions:
      - Assert: !Not [!Equals [!Ref HostedZoneId, '']]
        AssertDescription: A domain name needs the hosted zone that it belongs to.

Mappings:
  TaskSizes:
    small: {Cpu: '256', Memory: '512'}
    medium: {Cpu: '512', Memory: '1024'}
    large: {Cpu: '1024', Memory: '2048'}
    xlarge: {Cpu: '2048', Memory: '4096'}

Conditions:
  IsProduction: !Equals [!Ref Stage, prod]
  IsPrivate: !Equals [!Ref PrivateTasks, 'true']
  OnSpot: !Equals [!Ref UseSpot, 'true']
  HasCommand: !Not [!Equals [!Join ['', !Ref Command], '']]
  HasToken: !Not [!Equals [!Ref ApiToken, '']]
  HasFlowLogs: !Not [!Equals [!Ref FlowLogs, NONE]]
  HasAccessLogs: !Not [!Equals [!Ref AccessLogBucket, '']]
  HasDomain: !Not [!Equals [!Ref DomainName, '']]
  HasCertificate: !Not [!Equals [!Ref CertificateArn, '']]
  HasExec: !Equals [!Ref EnableExec, 'true']
  HasCache: !Equals [!Ref EnableCache, 'true']
  HasQueue: !Equals [!Ref EnableQueue, 'true']
  HasAlarms: !Not [!Equals [!Ref AlarmEmail, '']]
  HasBastion: !Equals [!Ref EnableBastion, 'true']

Resources:
  # The service
  Cluster:
    Type: AWS::ECS::Cluster
    Properties:
      ClusterName: !Sub ${ServiceName}-${Stage}
      CapacityProviders: [FARGATE, FARGATE_SPOT]
      ClusterSettings:
        - Name: containerInsights
          Value: !Ref ContainerInsights
      Tags:
        - {Key: team, Value: !Ref Team}
        - {Key: cost-center, Value: !Ref CostCenter}

  TaskDefinition:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: !Sub ${ServiceName}-${Stage}
      Cpu: !FindInMap [TaskSizes, !Ref TaskSize, Cpu]
      Memory: !FindInMap [TaskSizes, !Ref TaskSize, Memory]
      NetworkMode: awsvpc
      RequiresCompatibilities: [FARGATE]
      RuntimePlatform:
        CpuArchitecture: !Ref Architecture
        OperatingSystemFamily: LINUX
      EphemeralStorage:
        SizeInGiB: !Ref EphemeralStorage
      ExecutionRoleArn: !GetAtt ExecutionRole.Arn
      TaskRoleArn: !GetAtt TaskRole.Arn
      ContainerDefinitions:
        - Name: app
          Image: !Ref ImageUri
          Command: !If [HasCommand, !Ref Command, !Ref AWS::NoValue]
          PortMappings:
            - ContainerPort: !Ref ContainerPort
          Environment:
            - {Name: LOG_LEVEL, Value: !Ref LogLevel}
            - {Name: FEATURE_FLAGS, Value: !Join [',', !Ref FeatureFlags]}
            - !If [HasQueue, {Name: QUEUE_URL, Value: !Ref Queue}, !Ref AWS::NoValue]
            - !If [HasCache, {Name: CACHE_HOST, Value: !GetAtt Cache.PrimaryEndPoint.Address}, !Ref AWS::NoValue]
          Secrets: !If [HasToken, [{Name: API_TOKEN, ValueFrom: !Ref TokenSecret}], !Ref AWS::NoValue]
          LogConfiguration:
            LogDriver: awslogs
            Options:
              awslogs-group: !Ref LogGroup
              awslogs-region: !Ref AWS::Region
              awslogs-stream-prefix: app

  Service:
    Type: AWS::ECS::Service
    DependsOn: [HttpListener, PublicRoute]
    Metadata:
      # DependsOn cannot be conditional; these references make the service wait instead.
      WaitsFor:
        - !If [HasCertificate, !Ref HttpsListener, '']
        - !If [IsPrivate, !Ref PrivateRoute, '']
    Properties:
      Cluster: !Ref Cluster
      TaskDefinition: !Ref TaskDefinition
      DesiredCount: !Ref MinTasks
      EnableExecuteCommand: !Ref EnableExec
      HealthCheckGracePeriodSeconds: !Ref GracePeriod
      CapacityProviderStrategy:
        - CapacityProvider: !If [OnSpot, FARGATE_SPOT, FARGATE]
          Weight: 1
      DeploymentConfiguration:
        MinimumHealthyPercent: !Ref MinHealthyPercent
        MaximumPercent: !Ref MaxPercent
        DeploymentCircuitBreaker:
          Enable: true
          Rollback: !Ref RollBackOnFailure
      NetworkConfiguration:
        AwsvpcConfiguration:
          AssignPublicIp: !If [IsPrivate, DISABLED, ENABLED]
          SecurityGroups: [!Ref TaskSecurityGroup]
          Subnets: !If
            - IsPrivate
            - [!Ref PrivateSubnetA, !Ref PrivateSubnetB]
            - [!Ref PublicSubnetA, !Ref PublicSubnetB]
      LoadBalancers:
        - ContainerName: app
          ContainerPort: !Ref ContainerPort
          TargetGroupArn: !Ref TargetGroup

  ScalableTarget:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    Properties:
      ServiceNamespace: ecs
      ScalableDimension: ecs:service:DesiredCount
      ResourceId: !Sub service/${Cluster}/${Service.Name}
      MinCapacity: !Ref MinTasks
      MaxCapacity: !Ref MaxTasks

  ScalingPolicy:
    Type: AWS::ApplicationAutoScaling::ScalingPolicy
    Properties:
      PolicyName: cpu
      PolicyType: TargetTrackingScaling
      ScalingTargetId: !Ref ScalableTarget
      TargetTrackingScalingPolicyConfiguration:
        TargetValue: !Ref TargetCpu
        ScaleInCooldown: !Ref ScaleInCooldown
        ScaleOutCooldown: !Ref ScaleOutCooldown
        PredefinedMetricSpecification:
          PredefinedMetricType: ECSServiceAverageCPUUtilization

  LogGroup:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /services/${ServiceName}/${Stage}
      RetentionInDays: !Ref LogRetention

  TokenSecret:
    Type: AWS::SecretsManager::Secret
    Condition: HasToken
    Properties:
      SecretString: !Ref ApiToken

  ExecutionRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
          - {Effect: Allow, Principal: {Service: ecs-tasks.amazonaws.com}, Action: 'sts:AssumeRole'}
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy
      Policies: !If
        - HasToken
        - - PolicyName: read-token
            PolicyDocument:
              Version: '2012-10-17'
              Statement:
                - {Effect: Allow, Action: 'secretsmanager:GetSecretValue', Resource: !Ref TokenSecret}
        - !Ref AWS::NoValue

  TaskRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
          - {Effect: Allow, Principal: {Service: ecs-tasks.amazonaws.com}, Action: 'sts:AssumeRole'}
      Policies:
        - !If
          - HasQueue
          - PolicyName: queue
            PolicyDocument:
              Version: '2012-10-17'
              Statement:
                - {Effect: Allow, Action: !Ref QueueActions, Resource: !GetAtt Queue.Arn}
          - !Ref AWS::NoValue
        - !If
          - HasExec
          - PolicyName: exec
            PolicyDocument:
              Version: '2012-10-17'
              Statement:
                - {Effect: Allow, Action: ['ssmmessages:Create*Channel', 'ssmmessages:Open*Channel'], Resource: '*'}
          - !Ref AWS::NoValue

  # The work queue and the cache
  Queue:
    Type: AWS::SQS::Queue
    Condition: HasQueue
    Properties:
      VisibilityTimeout: !Ref VisibilityTimeout
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        maxReceiveCount: !Ref MaxReceives

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Condition: HasQueue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days, the longest allowed

  Cache:
    Type: AWS::ElastiCache::ReplicationGroup
    Condition: HasCache
    Properties:
      ReplicationGroupDescription: !Sub Cache for ${ServiceName}
      Engine: valkey
      CacheNodeType: !Ref CacheNodeType
      NumCacheClusters: !Ref CacheNodes
      SnapshotRetentionLimit: !Ref CacheSnapshotDays
      AutomaticFailoverEnabled: true
      TransitEncryptionEnabled: true
      CacheSubnetGroupName: !Ref CacheSubnets
      SecurityGroupIds: [!Ref CacheSecurityGroup]

  CacheSubnets:
    Type: AWS::ElastiCache::SubnetGroup
    Condition: HasCache
    Properties:
      Description: !Sub Cache for ${ServiceName}
      SubnetIds: !If
        - IsPrivate
        - [!Ref PrivateSubnetA, !Ref PrivateSubnetB]
        - [!Ref PublicSubnetA, !Ref PublicSubnetB]

  CacheSecurityGroup:
    Type: AWS::EC2::SecurityGroup
    Condition: HasCache
    Properties:
      GroupDescription: Lets the tasks reach the cache
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 6379, ToPort: 6379, SourceSecurityGroupId: !Ref TaskSecurityGroup}

  # The load balancer
  LoadBalancer:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    DependsOn: GatewayAttachment
    Properties:
      Scheme: !Ref Scheme
      Subnets: [!Ref PublicSubnetA, !Ref PublicSubnetB]
      SecurityGroups: [!Ref LoadBalancerSecurityGroup]
      LoadBalancerAttributes:
        - {Key: idle_timeout.timeout_seconds, Value: !Ref IdleTimeout}
        - {Key: routing.http2.enabled, Value: !Ref Http2}
        - {Key: deletion_protection.enabled, Value: !If [IsProduction, 'true', 'false']}
        - {Key: access_logs.s3.enabled, Value: !If [HasAccessLogs, 'true', 'false']}
        - !If [HasAccessLogs, {Key: access_logs.s3.bucket, Value: !Ref AccessLogBucket}, !Ref AWS::NoValue]

  TargetGroup:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      TargetType: ip
      Protocol: HTTP
      Port: !Ref ContainerPort
      HealthCheckPath: !Ref HealthPath
      HealthCheckIntervalSeconds: !Ref HealthInterval
      HealthyThresholdCount: !Ref HealthyThreshold
      UnhealthyThresholdCount: !Ref UnhealthyThreshold
      Matcher:
        HttpCode: !Join [',', !Ref HealthyCodes]
      TargetGroupAttributes:
        - {Key: deregistration_delay.timeout_seconds, Value: !Ref DeregistrationDelay}
        - {Key: load_balancing.algorithm.type, Value: !Ref RoutingAlgorithm}
        - {Key: stickiness.enabled, Value: !Ref StickySessions}

  HttpListener:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref LoadBalancer
      Protocol: HTTP
      Port: 80
      DefaultActions:
        - !If
          - HasCertificate
          - Type: redirect
            RedirectConfig: {Protocol: HTTPS, Port: '443', StatusCode: HTTP_301}
          - Type: forward
            TargetGroupArn: !Ref TargetGroup

  HttpsListener:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Condition: HasCertificate
    Properties:
      LoadBalancerArn: !Ref LoadBalancer
      Protocol: HTTPS
      Port: 443
      SslPolicy: !Ref TlsPolicy
      Certificates:
        - CertificateArn: !Ref CertificateArn
      DefaultActions:
        - Type: forward
          TargetGroupArn: !Ref TargetGroup

  DnsRecord:
    Type: AWS::Route53::RecordSet
    Condition: HasDomain
    Properties:
      HostedZoneId: !Ref HostedZoneId
      Name: !Ref DomainName
      Type: A
      AliasTarget:
        DNSName: !GetAtt LoadBalancer.DNSName
        HostedZoneId: !GetAtt LoadBalancer.CanonicalHostedZoneID

  LoadBalancerSecurityGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Lets clients reach the load balancer
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 80, ToPort: 80, CidrIp: !Ref AllowedCidr}
        - !If [HasCertificate, {IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: !Ref AllowedCidr}, !Ref AWS::NoValue]

  TaskSecurityGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Lets the load balancer reach the tasks
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - IpProtocol: tcp
          FromPort: !Ref ContainerPort
          ToPort: !Ref ContainerPort
          SourceSecurityGroupId: !Ref LoadBalancerSecurityGroup

  # The network
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: !Ref VpcCidr
      EnableDnsHostnames: true
      Tags:
        - {Key: Name, Value: !Sub '${ServiceName}-${Stage}'}

  PublicSubnetA:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [0, !Cidr [!Ref VpcCidr, 4, 8]]
      AvailabilityZone: !Select [0, !GetAZs '']

  PublicSubnetARoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties:
      SubnetId: !Ref PublicSubnetA
      RouteTableId: !Ref PublicRouteTable

  PublicSubnetB:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [1, !Cidr [!Ref VpcCidr, 4, 8]]
      AvailabilityZone: !Select [1, !GetAZs '']

  PublicSubnetBRoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties:
      SubnetId: !Ref PublicSubnetB
      RouteTableId: !Ref PublicRouteTable

  PublicRouteTable:
    Type: AWS::EC2::RouteTable
    Properties:
      VpcId: !Ref Vpc

  PrivateSubnetA:
    Type: AWS::EC2::Subnet
    Condition: IsPrivate
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [2, !Cidr [!Ref VpcCidr, 4, 8]]
      AvailabilityZone: !Select [0, !GetAZs '']

  PrivateSubnetARoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Condition: IsPrivate
    Properties:
      SubnetId: !Ref PrivateSubnetA
      RouteTableId: !Ref PrivateRouteTable

  PrivateSubnetB:
    Type: AWS::EC2::Subnet
    Condition: IsPrivate
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [3, !Cidr [!Ref VpcCidr, 4, 8]]
      AvailabilityZone: !Select [1, !GetAZs '']

  PrivateSubnetBRoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Condition: IsPrivate
    Properties:
      SubnetId: !Ref PrivateSubnetB
      RouteTableId: !Ref PrivateRouteTable

  PrivateRouteTable:
    Type: AWS::EC2::RouteTable
    Condition: IsPrivate
    Properties:
      VpcId: !Ref Vpc

  InternetGateway:
    Type: AWS::EC2::InternetGateway

  GatewayAttachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Properties:
      VpcId: !Ref Vpc
      InternetGatewayId: !Ref InternetGateway

  PublicRoute:
    Type: AWS::EC2::Route
    DependsOn: GatewayAttachment
    Properties:
      RouteTableId: !Ref PublicRouteTable
      DestinationCidrBlock: 0.0.0.0/0
      GatewayId: !Ref InternetGateway

  NatAddress:
    Type: AWS::EC2::EIP
    Condition: IsPrivate
    DependsOn: GatewayAttachment
    Properties:
      Domain: vpc

  NatGateway:
    Type: AWS::EC2::NatGateway
    Condition: IsPrivate
    Properties:
      AllocationId: !GetAtt NatAddress.AllocationId
      SubnetId: !Ref PublicSubnetA

  PrivateRoute:
    Type: AWS::EC2::Route
    Condition: IsPrivate
    Properties:
      RouteTableId: !Ref PrivateRouteTable
      DestinationCidrBlock: 0.0.0.0/0
      NatGatewayId: !Ref NatGateway

  FlowLogBucket:
    Type: AWS::S3::Bucket
    Condition: HasFlowLogs
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain

  FlowLog:
    Type: AWS::EC2::FlowLog
    Condition: HasFlowLogs
    Properties:
      ResourceId: !Ref Vpc
      ResourceType: VPC
      TrafficType: !Ref FlowLogs
      LogDestinationType: s3
      LogDestination: !GetAtt FlowLogBucket.Arn

  # Operations
  AlarmTopic:
    Type: AWS::SNS::Topic
    Condition: HasAlarms
    Properties:
      Subscription:
        - {Protocol: email, Endpoint: !Ref AlarmEmail}

  ErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: !Sub ${ServiceName} (${Stage}) is answering with server errors
      Namespace: AWS/ApplicationELB
      MetricName: HTTPCode_Target_5XX_Count
      Dimensions:
        - {Name: LoadBalancer, Value: !GetAtt LoadBalancer.LoadBalancerFullName}
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 3
      Threshold: !Ref ErrorThreshold
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  LatencyAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasAlarms
    Properties:
      AlarmDescription: !Sub ${ServiceName} (${Stage}) is slow
      Namespace: AWS/ApplicationELB
      MetricName: TargetResponseTime
      Dimensions:
        - {Name: LoadBalancer, Value: !GetAtt LoadBalancer.LoadBalancerFullName}
      ExtendedStatistic: p95
      Period: 60
      EvaluationPeriods: 5
      Threshold: !Ref LatencyThreshold
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  Bastion:
    Type: AWS::EC2::Instance
    Condition: HasBastion
    Properties:
      ImageId: !Ref BastionImage
      InstanceType: !Ref BastionType
      IamInstanceProfile: !Ref BastionProfile
      NetworkInterfaces:
        - DeviceIndex: '0'
          SubnetId: !If [IsPrivate, !Ref PrivateSubnetA, !Ref PublicSubnetA]
          AssociatePublicIpAddress: !If [IsPrivate, false, true]
          GroupSet: [!Ref TaskSecurityGroup]
      UserData:
        Fn::Base64: !Sub |
          #!/bin/bash
          hostnamectl set-hostname ${ServiceName}-${Stage}-bastion

  BastionProfile:
    Type: AWS::IAM::InstanceProfile
    Condition: HasBastion
    Properties:
      Roles: [!Ref BastionRole]

  BastionRole:
    Type: AWS::IAM::Role
    Condition: HasBastion
    Properties:
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
          - {Effect: Allow, Principal: {Service: ec2.amazonaws.com}, Action: 'sts:AssumeRole'}
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/AmazonSSMManagedInstanceCore

Outputs:
  Url:
    Description: Where the service answers.
    Value: !Sub
      - ${Protocol}://${Host}
      - Protocol: !If [HasCertificate, https, http]
        Host: !If [HasDomain, !Ref DomainName, !GetAtt LoadBalancer.DNSName]
  VpcId:
    Value: !Ref Vpc
    Export:
      Name: !Sub ${ServiceName}-${Stage}-vpc
  QueueUrl:
    Condition: HasQueue
    Value: !Ref Queue
