// Changes that teams make every week, none of which lets anyone in. Model-labelled.
import { expect, test } from 'vitest';
import { casesIn, opened, versions } from '../testing.ts';
import { compareAccess } from './changes.ts';

const EVERYDAY = casesIn(String.raw`
Lambda::Function Runtime: «python3.11|python3.13», Handler: «a.run|b.run», Timeout: «3|30», Architectures: [«x86_64|arm64»]
Lambda::Function Role: a«|, ReservedConcurrentExecutions: 10, EphemeralStorage: {Size: 2048}, TracingConfig: {Mode: Active}»
Lambda::Function Layers: ["arn:aws:lambda:eu-west-1:017000801446:layer:Powertools:«60|68»"], Code: {ImageUri: «a|b»}
Lambda::Function Role: a«|, LoggingConfig: {LogFormat: JSON, ApplicationLogLevel: INFO, LogGroup: /app}, SnapStart: {ApplyOn: PublishedVersions}»
«|SQS::Queue» ; Lambda::Function Role: a«|, DeadLetterConfig: {TargetArn: !GetAtt R0.Arn}»
Lambda::Function Environment: {Variables: {LOG_LEVEL: «info|debug», API_URL: "https://«a|b».example.com"«|, AUTH_CACHE_ENABLED: "false", REQUIRE_AUTH: "true"»}}
Lambda::Function FunctionName: «orders|orders-v2», Description: «a|b»
«|EC2::SecurityGroup GroupDescription: a, VpcId: v» ; Lambda::Function Role: a«|, VpcConfig: {SecurityGroupIds: [!Ref R0], SubnetIds: [subnet-1]}»
Lambda::EventSourceMapping FunctionName: f, BatchSize: «1|100», Enabled: «true|false»«|, FunctionResponseTypes: [ReportBatchItemFailures], ScalingConfig: {MaximumConcurrency: 5}»
Lambda::EventSourceMapping FunctionName: f«|, FilterCriteria: {Filters: [{Pattern: '{"eventName": ["INSERT"]}'}]}, BisectBatchOnFunctionError: true»
«|SQS::Queue» ; «|Lambda::EventSourceMapping FunctionName: f, EventSourceArn: !GetAtt R0.Arn»
Lambda::Alias Name: live, FunctionVersion: «1|2»«|, ProvisionedConcurrencyConfig: {ProvisionedConcurrentExecutions: 2}»
«|Lambda::Version FunctionName: f»
Lambda::LayerVersion Content: {S3Bucket: a, S3Key: «a|b»}, CompatibleRuntimes: [«nodejs18.x|nodejs22.x»]
Lambda::EventInvokeConfig FunctionName: f, MaximumRetryAttempts: «2|0»
SQS::Queue MessageRetentionPeriod: «60|600», DelaySeconds: «0|5»«|, SqsManagedSseEnabled: true, ReceiveMessageWaitTimeSeconds: 20»
«|SQS::Queue QueueName: a.fifo, FifoQueue: true, ContentBasedDeduplication: true»
«SQS::Queue QueueName: old|»
SNS::Topic DisplayName: «a|b»«|, KmsMasterKeyId: alias/aws/sns, TracingConfig: Active»
SQS::Queue ; SNS::Subscription TopicArn: t, Protocol: sqs, Endpoint: !GetAtt R0.Arn«|, RawMessageDelivery: true, FilterPolicy: {kind: [order]}»
DynamoDB::Table «ProvisionedThroughput: {ReadCapacityUnits: 5, WriteCapacityUnits: 5}|BillingMode: PAY_PER_REQUEST»
DynamoDB::Table TableName: a«|, GlobalSecondaryIndexes: [{IndexName: byUser, KeySchema: [{AttributeName: user, KeyType: HASH}], Projection: {ProjectionType: ALL}}]»
DynamoDB::Table TableName: a«|, TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}, PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}»
DynamoDB::Table TableName: a«|, SSESpecification: {SSEEnabled: true}, DeletionProtectionEnabled: true, StreamSpecification: {StreamViewType: NEW_IMAGE}»
«|DynamoDB::Table BillingMode: PAY_PER_REQUEST, KeySchema: [{AttributeName: id, KeyType: HASH}], AttributeDefinitions: [{AttributeName: id, AttributeType: S}]»
DynamoDB::GlobalTable Replicas: [{Region: eu-west-1}«|, {Region: us-east-1}»]
S3::Bucket BucketName: a«|, VersioningConfiguration: {Status: Enabled}, LifecycleConfiguration: {Rules: [{Status: Enabled, ExpirationInDays: 30}]}»
S3::Bucket BucketName: a«|, BucketEncryption: {ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]}»
S3::Bucket BucketEncryption: {ServerSideEncryptionConfiguration: [{«|BucketKeyEnabled: true, »ServerSideEncryptionByDefault: {SSEAlgorithm: «AES256|"aws:kms", KMSMasterKeyID: k»}}]}
S3::Bucket BucketName: a«|, LoggingConfiguration: {DestinationBucketName: !Ref Data, LogFilePrefix: a/}»
S3::Bucket BucketName: a«|, NotificationConfiguration: {EventBridgeConfiguration: {EventBridgeEnabled: true}}, MetricsConfigurations: [{Id: all}]»
SQS::Queue ; S3::Bucket BucketName: a«|, NotificationConfiguration: {QueueConfigurations: [{Event: "s3:ObjectCreated:*", Queue: !GetAtt R0.Arn, Filter: {S3Key: {Rules: [{Name: suffix, Value: .jpg}]}}}]}»
S3::Bucket BucketName: a«|, IntelligentTieringConfigurations: [{Id: a, Status: Enabled, Tierings: [{AccessTier: ARCHIVE_ACCESS, Days: 90}]}]»
S3::Bucket BucketName: a«, WebsiteConfiguration: {IndexDocument: index.html}|»
S3::Bucket CorsConfiguration: {CorsRules: [{AllowedMethods: [GET«, PUT|»], AllowedOrigins: ["«*|https://example.com»"]}]}
«|S3::Bucket VersioningConfiguration: {Status: Enabled}, OwnershipControls: {Rules: [{ObjectOwnership: BucketOwnerEnforced}]}»
Logs::LogGroup RetentionInDays: «7|90»«|, KmsKeyId: k»
«|Logs::LogGroup LogGroupName: /app/public, RetentionInDays: 14»
Logs::MetricFilter FilterPattern: «ERROR|FATAL», MetricTransformations: [{MetricName: a, MetricNamespace: b, MetricValue: «1|2»}]
«|Logs::MetricFilter LogGroupName: a, FilterPattern: denied, MetricTransformations: [{MetricName: a, MetricNamespace: b, MetricValue: 1}]»
CloudWatch::Alarm Threshold: «1|5», AlarmActions: [«|"arn:aws:sns:eu-west-1:999988887777:a"»], TreatMissingData: «missing|ignore»
«CloudWatch::Alarm Threshold: 1|»
CloudWatch::CompositeAlarm AlarmRule: «ALARM(a)|ALARM(a) OR ALARM(b)»
CloudWatch::Dashboard DashboardBody: '{"widgets": [«|{"type": "text"}»]}'
Events::Rule ScheduleExpression: «rate(1 hour)|rate(5 minutes)», State: «DISABLED|ENABLED»
SQS::Queue ; Events::Rule Targets: [{Id: a, Arn: !GetAtt R0.Arn«|, Input: '{"a": 1}', RetryPolicy: {MaximumRetryAttempts: 2}, DeadLetterConfig: {Arn: !GetAtt R0.Arn}»}]
SQS::Queue ; «|Events::Rule ScheduleExpression: rate(1 day), Targets: [{Id: a, Arn: !GetAtt R0.Arn}]»
Events::Archive RetentionDays: «7|30»
«|Events::EventBus Name: orders»
Scheduler::Schedule State: «ENABLED|DISABLED», FlexibleTimeWindow: {Mode: «"OFF"|FLEXIBLE, MaximumWindowInMinutes: 5»}«|, ScheduleExpressionTimezone: Europe/Paris»
Pipes::Pipe SourceParameters: {SqsQueueParameters: {BatchSize: «1|10»}}
StepFunctions::StateMachine DefinitionString: «a|b»«|, TracingConfiguration: {Enabled: true}, LoggingConfiguration: {Level: ERROR, IncludeExecutionData: false}»
StepFunctions::StateMachine DefinitionS3Location: {Bucket: a, Key: «a|b»}
Kinesis::Stream «ShardCount: 2|StreamModeDetails: {StreamMode: ON_DEMAND}», RetentionPeriodHours: «24|48»«|, StreamEncryption: {EncryptionType: KMS, KeyId: k}»
KinesisFirehose::DeliveryStream ExtendedS3DestinationConfiguration: {BufferingHints: {SizeInMBs: «5|64»}, CompressionFormat: «UNCOMPRESSED|GZIP», Prefix: «a/|b/»}
ECS::TaskDefinition Cpu: «256|512», Memory: «512|1024»«|, EphemeralStorage: {SizeInGiB: 40}, RuntimePlatform: {CpuArchitecture: ARM64}»
ECS::TaskDefinition ContainerDefinitions: [{Name: a, Command: [node, «a.js|b.js»]«|, StopTimeout: 60, Ulimits: [{Name: nofile, SoftLimit: 9, HardLimit: 9}]»}]
ECS::TaskDefinition ContainerDefinitions: [{Name: a«|, HealthCheck: {Command: [CMD-SHELL, "curl -f http://localhost/"]}, ReadonlyRootFilesystem: true»}]
ECS::TaskDefinition ContainerDefinitions: [{Name: a«|, LogConfiguration: {LogDriver: awslogs, Options: {awslogs-group: a, awslogs-region: eu-west-1, mode: non-blocking}}»}]
ECS::TaskDefinition ContainerDefinitions: [{Name: a}«|, {Name: xray, Image: amazon/aws-xray-daemon, Essential: false, PortMappings: [{ContainerPort: 2000, Protocol: udp}]}»]
ECS::TaskDefinition ContainerDefinitions: [{Name: a, Environment: [{Name: A, Value: b}«|, {Name: DB_HOST, Value: db.internal}»], Secrets: [«|{Name: K, ValueFrom: k}»]}]
ECS::Service DesiredCount: «2|4», TaskDefinition: "app:«1|2»"«|, HealthCheckGracePeriodSeconds: 60, PropagateTags: SERVICE, EnableECSManagedTags: true»
ECS::Service DeploymentConfiguration: {MinimumHealthyPercent: «50|100»«|, DeploymentCircuitBreaker: {Enable: true, Rollback: true}»}
ECS::Service «LaunchType: FARGATE|CapacityProviderStrategy: [{CapacityProvider: FARGATE_SPOT, Weight: 1}]», PlatformVersion: «1.3.0|1.4.0»
ECS::Service EnableExecuteCommand: «true|false», NetworkConfiguration: {AwsvpcConfiguration: {AssignPublicIp: «ENABLED|DISABLED»}}
ECS::Cluster ClusterName: a«|, ClusterSettings: [{Name: containerInsights, Value: enabled}]»
ECR::Repository ImageTagMutability: «MUTABLE|IMMUTABLE»«|, ImageScanningConfiguration: {ScanOnPush: true}»
ECR::Repository RepositoryName: a«|, LifecyclePolicy: {LifecyclePolicyText: '{"rules": [{"rulePriority": 1, "selection": {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 9}, "action": {"type": "expire"}}]}'}»
«|ECR::Repository RepositoryName: a»
EKS::Cluster Version: "«1.30|1.31»"«|, Logging: {ClusterLogging: {EnabledTypes: [{Type: api}, {Type: audit}]}}»
EKS::Nodegroup ScalingConfig: {MaxSize: «3|9»}, InstanceTypes: [«m5.large|m6i.large»], CapacityType: «ON_DEMAND|SPOT», Labels: {a: «a|b»}, AmiType: «AL2_x86_64|AL2023_x86_64_STANDARD»
EKS::Addon AddonVersion: «v1|v2», ConfigurationValues: '{"replicaCount": «2|3»}'
EC2::Instance InstanceType: «t3.small|t3.large»«|, Monitoring: true, EbsOptimized: true, DisableApiTermination: true, CreditSpecification: {CPUCredits: standard}»
EC2::Instance UserData: {"Fn::Base64": "#!/bin/bash\nyum install -y «httpd|nginx jq»\nsystemctl enable --now «httpd|nginx»\n«|curl -o /tmp/a.rpm https://example.com/a.rpm\nchmod 755 /opt/run.sh»"}
EC2::Instance BlockDeviceMappings: [{DeviceName: a, Ebs: {VolumeType: «gp2|gp3»«|, Encrypted: true»}}«|, {DeviceName: b, Ebs: {VolumeSize: 100}}»]
EC2::LaunchTemplate LaunchTemplateData: {ImageId: «ami-1|ami-2», MetadataOptions: {HttpTokens: «optional|required», HttpPutResponseHopLimit: «2|1»}}
EC2::LaunchTemplate LaunchTemplateData: {ImageId: a«|, InstanceMarketOptions: {MarketType: spot}, Monitoring: {Enabled: true}»}
EC2::Volume Size: «10|20», VolumeType: «gp2|gp3»«|, Iops: 4000, Throughput: 250»
«|EC2::Volume Size: 10, AvailabilityZone: a» ; «|EC2::VolumeAttachment VolumeId: !Ref R0, InstanceId: i, Device: /dev/sdf»
«|EC2::Subnet VpcId: v, CidrBlock: 10.0.9.0/24» ; «|EC2::RouteTable VpcId: v» ; «|EC2::SubnetRouteTableAssociation SubnetId: !Ref R0, RouteTableId: !Ref R1»
EC2::Subnet VpcId: v, MapPublicIpOnLaunch: «true|false»
EC2::VPC CidrBlock: 10.0.0.0/16«|, EnableDnsHostnames: true»
«|EC2::FlowLog ResourceId: v, ResourceType: VPC, TrafficType: ALL, LogDestinationType: s3, LogDestination: !GetAtt Data.Arn»
AutoScaling::AutoScalingGroup MinSize: «1|2», MaxSize: «2|8», HealthCheckType: «EC2|ELB», LaunchTemplate: {Version: «1|2»}«|, TerminationPolicies: [OldestInstance], MetricsCollection: [{Granularity: 1Minute}]»
EC2::Subnet VpcId: v ; EC2::Subnet VpcId: v ; AutoScaling::AutoScalingGroup VPCZoneIdentifier: [!Ref R0«|, !Ref R1»]
AutoScaling::ScalingPolicy TargetTrackingConfiguration: {TargetValue: «50|70», PredefinedMetricSpecification: {PredefinedMetricType: «ASGAverageCPUUtilization|ASGAverageNetworkIn»}}
AutoScaling::ScheduledAction Recurrence: "0 «8|7» * * *", DesiredCapacity: «1|2»
«|AutoScaling::LifecycleHook AutoScalingGroupName: a, LifecycleTransition: b»
ApplicationAutoScaling::ScalableTarget MaxCapacity: «4|10»«|, ScheduledActions: [{ScheduledActionName: a, Schedule: b, ScalableTargetAction: {MinCapacity: 0}}]»
«|ApplicationAutoScaling::ScalingPolicy PolicyName: a, PolicyType: TargetTrackingScaling, ScalingTargetId: t»
ElasticLoadBalancingV2::TargetGroup HealthCheckPath: «/|/health», HealthyThresholdCount: «5|2», Matcher: {HttpCode: "«200|200-299»"}
ElasticLoadBalancingV2::TargetGroup Port: 80«|, TargetGroupAttributes: [{Key: deregistration_delay.timeout_seconds, Value: 30}, {Key: stickiness.enabled, Value: true}, {Key: load_balancing.algorithm.type, Value: least_outstanding_requests}]»
«|ElasticLoadBalancingV2::TargetGroup Port: 80, Protocol: HTTP, VpcId: v»
ElasticLoadBalancingV2::LoadBalancer LoadBalancerAttributes: [{Key: idle_timeout.timeout_seconds, Value: «60|120»}«|, {Key: deletion_protection.enabled, Value: true}, {Key: routing.http2.enabled, Value: true}»]
ElasticLoadBalancingV2::LoadBalancer Name: a«|, LoadBalancerAttributes: [{Key: access_logs.s3.enabled, Value: true}, {Key: access_logs.s3.bucket, Value: !Ref Data}, {Key: routing.http.drop_invalid_header_fields.enabled, Value: true}]»
ElasticLoadBalancingV2::Listener SslPolicy: «ELBSecurityPolicy-2016-08|ELBSecurityPolicy-TLS13-1-2-2021-06», Certificates: [{CertificateArn: «a|b»}]
ElasticLoadBalancingV2::Listener Port: «80|443», Protocol: «HTTP|HTTPS, Certificates: [{CertificateArn: a}]»
ElasticLoadBalancingV2::TargetGroup ; ElasticLoadBalancingV2::Listener DefaultActions: [{Type: «forward, TargetGroupArn: !Ref R0|redirect, RedirectConfig: {Protocol: HTTPS, Port: 443, Host: "#{host}", StatusCode: HTTP_301}»}]
ElasticLoadBalancingV2::TargetGroup ; ElasticLoadBalancingV2::Listener DefaultActions: [{Type: forward, ForwardConfig: {TargetGroups: [{TargetGroupArn: !Ref R0, Weight: «10|50»}]}}]
ElasticLoadBalancing::LoadBalancer Scheme: internal, ConnectionSettings: {IdleTimeout: «60|90»}«|, CrossZone: true, ConnectionDrainingPolicy: {Enabled: true}»
RDS::DBInstance DBInstanceClass: «db.t3.small|db.m6g.large», AllocatedStorage: «20|50», EngineVersion: "«15.4|16.2»", MultiAZ: «false|true»
RDS::DBInstance BackupRetentionPeriod: «1|14»«|, DeletionProtection: true, EnablePerformanceInsights: true, EnableCloudwatchLogsExports: [postgresql], PreferredMaintenanceWindow: a»
RDS::DBInstance StorageEncrypted: «false|true», CACertificateIdentifier: «rds-ca-2019|rds-ca-rsa2048-g1», DBParameterGroupName: default.postgres«15|16»
«|RDS::DBParameterGroup Family: postgres16, Parameters: {work_mem: 8192}» ; RDS::DBInstance Engine: postgres«|, DBParameterGroupName: !Ref R0»
RDS::DBParameterGroup Parameters: {max_connections: «100|200», shared_buffers: «"{DBInstanceClassMemory/4}"|"{DBInstanceClassMemory/3}"»«|, log_min_duration_statement: 500, log_statement: ddl, random_page_cost: 1.1»}
RDS::DBParameterGroup Parameters: {slow_query_log: «0|1», long_query_time: «10|1»«|, character_set_server: utf8mb4, time_zone: UTC, max_allowed_packet: 67108864, performance_schema: 1»}
RDS::DBClusterParameterGroup Parameters: {rds.force_ssl: «0|1»«|, shared_preload_libraries: pg_stat_statements, log_connections: 1»}
RDS::DBClusterParameterGroup Parameters: {binlog_format: ROW«|, require_secure_transport: "ON"»}
RDS::DBCluster ServerlessV2ScalingConfiguration: {MaxCapacity: «4|16»}«|, CopyTagsToSnapshot: true, BacktrackWindow: 3600»
«|RDS::DBInstance DBClusterIdentifier: c, DBInstanceClass: db.r6g.large, Engine: aurora-mysql»
RDS::DBProxy RequireTLS: «false|true», IdleClientTimeout: «60|90»
RDS::DBProxyTargetGroup ConnectionPoolConfigurationInfo: {MaxConnectionsPercent: «50|90»}
ElastiCache::ReplicationGroup CacheNodeType: «a|b», NumCacheClusters: «2|3», TransitEncryptionEnabled: «false|true»«|, SnapshotRetentionLimit: 7, AutomaticFailoverEnabled: true»
ElastiCache::ParameterGroup Properties: {maxmemory-policy: «volatile-lru|allkeys-lru»«|, timeout: 300, notify-keyspace-events: Ex»}
ElastiCache::ServerlessCache CacheUsageLimits: {DataStorage: {Maximum: «5|10», Unit: GB}}
MemoryDB::Cluster NumShards: «1|2», NodeType: «a|b»
DocDB::DBClusterParameterGroup Parameters: {tls: «disabled|enabled», profiler: «disabled|enabled»}
OpenSearchService::Domain ClusterConfig: {InstanceCount: «2|4»}, EBSOptions: {VolumeSize: «10|99»}, EngineVersion: «a|b», AdvancedOptions: {indices.fielddata.cache.size: «20|40»}
OpenSearchService::Domain DomainEndpointOptions: {EnforceHTTPS: «false|true», TLSSecurityPolicy: Policy-Min-TLS-1-«0|2»-2019-07}«|, NodeToNodeEncryptionOptions: {Enabled: true}»
Redshift::Cluster NumberOfNodes: «2|4», NodeType: «a|b», AutomatedSnapshotRetentionPeriod: «1|7»
Redshift::ClusterParameterGroup Parameters: [{ParameterName: require_ssl, ParameterValue: «false|true»}«|, {ParameterName: statement_timeout, ParameterValue: 60000}»]
RedshiftServerless::Workgroup BaseCapacity: «8|32»
MSK::Cluster NumberOfBrokerNodes: «3|6», KafkaVersion: «a|b», EnhancedMonitoring: «DEFAULT|PER_BROKER», EncryptionInfo: {EncryptionInTransit: {ClientBroker: «TLS_PLAINTEXT|TLS»}}
MSK::Configuration ServerProperties: "log.retention.hours=«24|72»"
AmazonMQ::Broker HostInstanceType: «a|b», EngineVersion: «a|b»«|, Logs: {General: true}»
EFS::FileSystem ThroughputMode: «bursting|elastic»«|, LifecyclePolicies: [{TransitionToIA: AFTER_30_DAYS}], BackupPolicy: {Status: ENABLED}»
FSx::FileSystem StorageCapacity: «32|64», WindowsConfiguration: {ThroughputCapacity: «8|16»}
Backup::BackupPlan BackupPlan: {BackupPlanRule: [{RuleName: a, Lifecycle: {DeleteAfterDays: «7|35»}}«|, {RuleName: b, TargetBackupVault: v, ScheduleExpression: c}»]}
«|Route53::RecordSet HostedZoneId: z, Name: a.example.com, Type: A, TTL: 60, ResourceRecords: [192.0.2.1]»
«|Route53::RecordSet HostedZoneId: z, Name: a.example.com, Type: A, AliasTarget: {DNSName: d.cloudfront.net, HostedZoneId: Z2}»
Route53::RecordSet Type: CNAME, TTL: «300|60», Weight: «1|9», ResourceRecords: [«a|b».example.com]
Route53::RecordSetGroup RecordSets: [{Name: a, Type: A, ResourceRecords: [192.0.2.1]}«|, {Name: b, Type: TXT, ResourceRecords: [verify]}»]
Route53::HealthCheck HealthCheckConfig: {FailureThreshold: «3|2», ResourcePath: «/a|/b»}
CloudFront::Distribution DistributionConfig: {PriceClass: «PriceClass_100|PriceClass_All», HttpVersion: «http2|http2and3»«|, IPV6Enabled: true, DefaultRootObject: index.html, CustomErrorResponses: [{ErrorCode: 404, ResponseCode: 200, ResponsePagePath: /index.html}]»}
CloudFront::Distribution DistributionConfig: {DefaultCacheBehavior: {ViewerProtocolPolicy: «allow-all|redirect-to-https», DefaultTTL: «1|60», CachePolicyId: «a|b»«|, Compress: true, ResponseHeadersPolicyId: a»}}
CloudFront::Distribution DistributionConfig: {ViewerCertificate: {MinimumProtocolVersion: «TLSv1|TLSv1.2_2021», AcmCertificateArn: «a|b»}«|, Logging: {Bucket: !GetAtt Data.DomainName, Prefix: a}»}
CloudFront::CachePolicy CachePolicyConfig: {DefaultTTL: «1|60»}
CloudFront::Function FunctionCode: «a|b», FunctionConfig: {Runtime: cloudfront-js-«1|2».0}
ApiGateway::Stage TracingEnabled: «false|true», Variables: {a: «a|b»}, DeploymentId: «a|b», MethodSettings: [{HttpMethod: "*", ResourcePath: "/*", ThrottlingRateLimit: «10|50»«|, LoggingLevel: INFO, MetricsEnabled: true»}]
ApiGateway::Stage StageName: a«|, MethodSettings: [{HttpMethod: "*", ResourcePath: "/*", ThrottlingBurstLimit: 50}], CacheClusterEnabled: true»
«ApiGateway::Deployment RestApiId: a|» ; «|ApiGateway::Deployment RestApiId: a, StageName: prod»
ApiGateway::UsagePlan Quota: {Limit: «100|900», Period: «DAY|MONTH»}, Throttle: {RateLimit: «1|9»}
ApiGateway::RestApi Name: «a|b»«|, MinimumCompressionSize: 1024, BinaryMediaTypes: [image/png]»
ApiGateway::Method AuthorizationType: AWS_IAM, Integration: {TimeoutInMillis: «5000|29000»}«|, RequestValidatorId: v»
ApiGateway::DomainName SecurityPolicy: TLS_1_«0|2», RegionalCertificateArn: «a|b»
Logs::LogGroup ; ApiGatewayV2::Stage DefaultRouteSettings: {ThrottlingBurstLimit: «5|50»}«|, AccessLogSettings: {DestinationArn: !GetAtt R0.Arn, Format: '{"ip": "$context.identity.sourceIp", "user": "$context.identity.user"}'}»
ApiGatewayV2::Integration PayloadFormatVersion: "«1|2».0", TimeoutInMillis: «100|900»
AppSync::GraphQLApi XrayEnabled: «false|true», IntrospectionConfig: «ENABLED|DISABLED»
AppSync::Resolver Code: «a|b», RequestMappingTemplate: «a|b»«|, CachingConfig: {Ttl: 60}»
Cognito::UserPool Policies: {PasswordPolicy: {MinimumLength: «8|12», RequireSymbols: «false|true»}}, MfaConfiguration: «OPTIONAL|"ON"»
Cognito::UserPool EmailVerificationSubject: «a|b», VerificationMessageTemplate: {EmailMessage: «a|b»}«|, DeletionProtection: ACTIVE»
Cognito::UserPoolClient AccessTokenValidity: «12|1», ClientName: «a|b»«|, PreventUserExistenceErrors: ENABLED, EnableTokenRevocation: true»
IAM::Role MaxSessionDuration: «43200|3600», Description: «a|b»
KMS::Key EnableKeyRotation: «false|true», PendingWindowInDays: «7|30»
«|KMS::Alias AliasName: alias/a, TargetKeyId: k»
«|SecretsManager::Secret Name: a, GenerateSecretString: {PasswordLength: 32}»
SecretsManager::RotationSchedule RotationRules: {AutomaticallyAfterDays: «90|30»}
SSM::Parameter Value: «a|b», Tier: «Standard|Advanced»
«|SSM::Parameter Name: /app/url, Type: String, Value: "https://example.com"»
SSM::MaintenanceWindow Schedule: «a|b», Duration: «2|4»
SSM::Association Name: AWS-RunPatchBaseline, ScheduleExpression: «a|b», MaxConcurrency: «1|5»
CodeBuild::Project Environment: {ComputeType: «a|b», Image: «a|b», EnvironmentVariables: [{Name: A, Value: «a|b»}]}, TimeoutInMinutes: «10|30»«|, Cache: {Type: LOCAL, Modes: [LOCAL_SOURCE_CACHE]}»
CodeBuild::Project Source: {Type: CODEPIPELINE, BuildSpec: "phases:\n  build:\n    commands:\n      - npm ci«|\n      - npm test»"}
CodePipeline::Pipeline PipelineType: «V1|V2», Stages: [{Name: a}«|, {Name: Test, Actions: [{Name: t, ActionTypeId: {Category: Test, Owner: AWS, Provider: CodeBuild, Version: 1}, Configuration: {ProjectName: p}}]}»]
CodeDeploy::DeploymentGroup DeploymentConfigName: «a|b»«|, AutoRollbackConfiguration: {Enabled: true, Events: [DEPLOYMENT_FAILURE]}»
Glue::Job GlueVersion: "«3|4».0", NumberOfWorkers: «2|10», WorkerType: «G.1X|G.2X», Command: {ScriptLocation: «a|b»}, DefaultArguments: {--a: «a|b»}
Glue::Crawler Schedule: {ScheduleExpression: «a|b»}
Glue::Table TableInput: {StorageDescriptor: {Columns: [«|{Name: a, Type: string}»]}, PartitionKeys: [«|{Name: day, Type: string}»]}
Athena::WorkGroup WorkGroupConfiguration: {BytesScannedCutoffPerQuery: «10000000|20000000», EngineVersion: {SelectedEngineVersion: «a|b»}}
«|Athena::NamedQuery Database: a, QueryString: select 1»
Batch::JobDefinition ContainerProperties: {Image: «a|b», ResourceRequirements: [{Type: VCPU, Value: «1|2»}]}, RetryStrategy: {Attempts: «1|3»}
Batch::ComputeEnvironment ComputeResources: {MaxvCpus: «16|64», InstanceTypes: [«m5|m6i»]}
EMR::Cluster ReleaseLabel: «emr-6|emr-7», Instances: {CoreInstanceGroup: {InstanceCount: «2|4»}}
EMRServerless::Application MaximumCapacity: {Cpu: «8 vCPU|16 vCPU»}, AutoStopConfiguration: {IdleTimeoutMinutes: «5|15»}
SageMaker::EndpointConfig ProductionVariants: [{VariantName: a, InstanceType: «a|b», InitialInstanceCount: «1|2»}]
SageMaker::NotebookInstance InstanceType: «a|b», DirectInternetAccess: «Enabled|Disabled», RootAccess: «Enabled|Disabled»
AppRunner::Service InstanceConfiguration: {Cpu: «1024|2048»}, SourceConfiguration: {ImageRepository: {ImageIdentifier: «a|b»}}
ElasticBeanstalk::Environment VersionLabel: «a|b», OptionSettings: [{Namespace: "aws:autoscaling:asg", OptionName: MaxSize, Value: «2|4»}«|, {Namespace: "aws:elasticbeanstalk:application:environment", OptionName: DB_HOST, Value: a}, {Namespace: "aws:ec2:instances", OptionName: InstanceTypes, Value: t3.small}»]
MWAA::Environment MaxWorkers: «2|9», AirflowConfigurationOptions: {core.parallelism: «8|32»}, RequirementsS3ObjectVersion: «a|b»
Synthetics::Canary Schedule: {Expression: «a|b»}, RuntimeVersion: «a|b»
Budgets::Budget Budget: {BudgetLimit: {Amount: «100|200», Unit: USD}}
AppConfig::HostedConfigurationVersion Content: '{"checkout": {"enabled": «false|true»}}'
CertificateManager::Certificate DomainName: a«|, SubjectAlternativeNames: [b]»
DMS::ReplicationInstance ReplicationInstanceClass: «a|b», AllocatedStorage: «50|99»
Amplify::Branch EnableAutoBuild: «false|true», EnvironmentVariables: [{Name: A, Value: «a|b»}]
CloudTrail::Trail IsLogging: true, EnableLogFileValidation: «false|true», IsMultiRegionTrail: «false|true»
«|GuardDuty::Detector Enable: true»
«|Config::ConfigRule Source: {Owner: AWS, SourceIdentifier: S3_BUCKET_PUBLIC_READ_PROHIBITED}»
WAFv2::WebACL Rules: [{Name: rate, Action: {Block: {}}, Statement: {RateBasedStatement: {Limit: «2000|500»}}}]
WAFv2::WebACL Rules: [«|{Name: common, Priority: 1, OverrideAction: {None: {}}, Statement: {ManagedRuleGroupStatement: {VendorName: AWS, Name: AWSManagedRulesCommonRuleSet}}}»]
Transfer::Server Protocols: [SFTP«, FTP|»]
SES::ConfigurationSet DeliveryOptions: {TlsPolicy: «OPTIONAL|REQUIRE»}«|, ReputationOptions: {ReputationMetricsEnabled: true}»
ECS::TaskDefinition ContainerDefinitions: [{Name: a«|, User: "1000", LinuxParameters: {Capabilities: {Drop: [ALL]}}»}]
Events::Rule EventPattern: {source: [aws.ec2], detail: {state: [running«|, stopped»]}}
StepFunctions::StateMachine Definition: {StartAt: A, States: {A: {Type: Wait, Seconds: «1|2», End: true}}}
Lambda::Function Role: a, Environment: {Variables: {TABLE: «a|b»}}, VpcConfig: {SecurityGroupIds: [g], SubnetIds: [subnet-a«|, subnet-b»]}
Redshift::ClusterParameterGroup Parameters: [{ParameterName: enable_user_activity_logging, ParameterValue: «false|true»}, {ParameterName: max_concurrency_scaling_clusters, ParameterValue: «1|2»}]
Neptune::DBClusterParameterGroup Parameters: {neptune_enable_audit_log: «0|1», neptune_query_timeout: «10|20»}
ElasticBeanstalk::Environment OptionSettings: [{Namespace: a, OptionName: DeploymentPolicy, Value: «AllAtOnce|Rolling»}, {Namespace: a, OptionName: HealthCheckPath, Value: «/|/h»}, {Namespace: a, OptionName: SystemType, Value: «basic|enhanced»}, {Namespace: a, OptionName: StreamLogs, Value: «false|true»}, {Namespace: a, OptionName: Application Healthcheck URL, Value: «/|/h»}]
EMR::Cluster Configurations: [{Classification: spark-defaults, ConfigurationProperties: {spark.executor.memory: «4g|8g», spark.dynamicAllocation.enabled: «false|true», spark.sql.shuffle.partitions: «200|400»}}]
KinesisAnalyticsV2::Application ApplicationConfiguration: {FlinkApplicationConfiguration: {ParallelismConfiguration: {Parallelism: «1|4»}}, ApplicationCodeConfiguration: {CodeContent: {S3ContentLocation: {FileKey: «a|b»}}}}
Bedrock::Agent Instruction: «a|b», FoundationModel: «a|b», IdleSessionTTLInSeconds: «60|600»
ImageBuilder::ImagePipeline Schedule: {ScheduleExpression: «a|b»}, Status: «ENABLED|DISABLED»
GameLift::Fleet EC2InstanceType: «a|b», BuildId: «a|b»
RDS::DBInstance «MasterUserPassword: a|ManageMasterUserPassword: true»
ECS::TaskDefinition ContainerDefinitions: [{Name: a, Image: "«nginx:1.25|public.ecr.aws/nginx/nginx:1.27»"}, {Name: b, Image: "grafana/agent:«1|2»"}]
Lambda::Function Code: {«ZipFile: a|S3Bucket: releases, S3Key: a.zip»}«|, Layers: ["arn:aws:lambda:eu-west-1:580247275435:layer:LambdaInsightsExtension:9"]»
EC2::Instance UserData: {"Fn::Base64": "date«|\nuseradd -r app\nusermod -a -G docker ec2-user\ngrep app /etc/passwd»"}
«|EC2::EIP Domain: vpc» ; «|EC2::NatGateway AllocationId: !GetAtt R0.AllocationId, SubnetId: s»
CDK::Metadata Analytics: «a|b»
`);

test.each(EVERYDAY)('passes: %s', async (text) =>
  expect(opened(await compareAccess(...(await versions(text))))).toEqual([]),
);

test("a role that a resource runs with tells the stack's account where nobody gave it", async () => {
  const queue = (account) =>
    `Lambda::Function Role: "arn:aws:iam::444455556666:role/a"«|,
    DeadLetterConfig: {TargetArn: "arn:aws:sqs:eu-west-1:${account}:dead"}»`.replace('\n', '');
  const found = async (account) => opened(await compareAccess(...(await versions(queue(account), { account: '' }))));
  expect([await found('444455556666'), await found('999988887777')]).toMatchObject([[], [/another account/]]);
});
