// What each of SAM's policy templates allows, as the data of AWS's SAM translator (Apache-2.0) lists it.

/** `service:resource`, where the resource may hold the template's parameters. Without a service it stands as it is. */
type Arn = string;

export type Grant = ({ readonly actions: string } | { readonly action: string }) & {
  readonly on: Arn | readonly Arn[];
  readonly where?: readonly [conditionKey: string, equals: Arn];
};

export const POLICY_TEMPLATES: Readonly<Record<string, readonly Grant[]>> = {
  AMIDescribePolicy: [{ actions: 'ec2:DescribeImages', on: '*' }],
  AWSSecretsManagerGetSecretValuePolicy: [{ actions: 'secretsmanager:GetSecretValue', on: '${secretArn}' }],
  AWSSecretsManagerRotationPolicy: [
    {
      actions: 'secretsmanager:DescribeSecret GetSecretValue PutSecretValue UpdateSecretVersionStage',
      on: 'secretsmanager:secret:*',
      where: ['secretsmanager:resource/AllowRotationLambdaArn', 'lambda:function:${functionName}'],
    },
    { actions: 'secretsmanager:GetRandomPassword', on: '*' },
  ],
  AcmGetCertificatePolicy: [{ actions: 'acm:GetCertificate', on: '${certificateArn}' }],
  AthenaQueryPolicy: [
    {
      actions: `athena:ListWorkGroups GetExecutionEngine GetExecutionEngines GetNamespace GetCatalogs GetNamespaces
        GetTables GetTable`,
      on: '*',
    },
    {
      actions: `athena:StartQueryExecution GetQueryResults DeleteNamedQuery GetNamedQuery ListQueryExecutions
        StopQueryExecution GetQueryResultsStream ListNamedQueries CreateNamedQuery GetQueryExecution
        BatchGetNamedQuery BatchGetQueryExecution GetWorkGroup`,
      on: 'athena:workgroup/${workgroupName}',
    },
  ],
  CloudFormationDescribeStacksPolicy: [{ actions: 'cloudformation:DescribeStacks', on: 'cloudformation:stack/*' }],
  CloudWatchDashboardPolicy: [{ actions: 'cloudwatch:GetDashboard ListDashboards PutDashboard ListMetrics', on: '*' }],
  CloudWatchDescribeAlarmHistoryPolicy: [{ actions: 'cloudwatch:DescribeAlarmHistory', on: '*' }],
  CloudWatchPutMetricPolicy: [{ actions: 'cloudwatch:PutMetricData', on: '*' }],
  CodeCommitCrudPolicy: [
    {
      actions: `codecommit:GitPull GitPush CreateBranch DeleteBranch GetBranch ListBranches
        MergeBranchesByFastForward MergeBranchesBySquash MergeBranchesByThreeWay UpdateDefaultBranch
        BatchDescribeMergeConflicts CreateUnreferencedMergeCommit DescribeMergeConflicts GetMergeCommit
        GetMergeOptions BatchGetPullRequests CreatePullRequest DescribePullRequestEvents
        GetCommentsForPullRequest GetCommitsFromMergeBase GetMergeConflicts GetPullRequest ListPullRequests
        MergePullRequestByFastForward MergePullRequestBySquash MergePullRequestByThreeWay
        PostCommentForPullRequest UpdatePullRequestDescription UpdatePullRequestStatus
        UpdatePullRequestTitle DeleteFile GetBlob GetFile GetFolder PutFile DeleteCommentContent GetComment
        GetCommentsForComparedCommit PostCommentForComparedCommit PostCommentReply UpdateComment
        BatchGetCommits CreateCommit GetCommit GetCommitHistory GetDifferences GetObjectIdentifier
        GetReferences GetTree GetRepository UpdateRepositoryDescription ListTagsForResource TagResource
        UntagResource GetRepositoryTriggers PutRepositoryTriggers TestRepositoryTriggers GetBranch GetCommit
        UploadArchive GetUploadArchiveStatus CancelUploadArchive`,
      on: 'codecommit:${repositoryName}',
    },
  ],
  CodeCommitReadPolicy: [
    {
      actions: `codecommit:GitPull GetBranch ListBranches BatchDescribeMergeConflicts DescribeMergeConflicts
        GetMergeCommit GetMergeOptions BatchGetPullRequests DescribePullRequestEvents
        GetCommentsForPullRequest GetCommitsFromMergeBase GetMergeConflicts GetPullRequest ListPullRequests
        GetBlob GetFile GetFolder GetComment GetCommentsForComparedCommit BatchGetCommits GetCommit
        GetCommitHistory GetDifferences GetObjectIdentifier GetReferences GetTree GetRepository
        ListTagsForResource GetRepositoryTriggers TestRepositoryTriggers GetBranch GetCommit
        GetUploadArchiveStatus`,
      on: 'codecommit:${repositoryName}',
    },
  ],
  CodePipelineLambdaExecutionPolicy: [{ actions: 'codepipeline:PutJobSuccessResult PutJobFailureResult', on: '*' }],
  CodePipelineReadOnlyPolicy: [{ actions: 'codepipeline:ListPipelineExecutions', on: 'codepipeline:${pipelinename}' }],
  ComprehendBasicAccessPolicy: [
    {
      actions: `comprehend:BatchDetectKeyPhrases DetectDominantLanguage DetectEntities BatchDetectEntities
        DetectKeyPhrases DetectSentiment BatchDetectDominantLanguage BatchDetectSentiment`,
      on: '*',
    },
  ],
  CostExplorerReadOnlyPolicy: [
    {
      actions: `ce:GetCostAndUsage GetDimensionValues GetReservationCoverage GetReservationPurchaseRecommendation
        GetReservationUtilization GetTags`,
      on: '*',
    },
  ],
  DynamoDBBackupFullAccessPolicy: [
    { actions: 'dynamodb:CreateBackup DescribeContinuousBackups', on: 'dynamodb:table/${tableName}' },
    { actions: 'dynamodb:DeleteBackup DescribeBackup ListBackups', on: 'dynamodb:table/${tableName}/backup/*' },
  ],
  DynamoDBCrudPolicy: [
    {
      actions: `dynamodb:GetItem DeleteItem PutItem Scan Query UpdateItem BatchWriteItem BatchGetItem DescribeTable
        ConditionCheckItem`,
      on: ['dynamodb:table/${tableName}', 'dynamodb:table/${tableName}/index/*'],
    },
  ],
  DynamoDBReadPolicy: [
    {
      actions: 'dynamodb:GetItem Scan Query BatchGetItem DescribeTable',
      on: ['dynamodb:table/${tableName}', 'dynamodb:table/${tableName}/index/*'],
    },
  ],
  DynamoDBReconfigurePolicy: [{ actions: 'dynamodb:UpdateTable', on: 'dynamodb:table/${tableName}' }],
  DynamoDBRestoreFromBackupPolicy: [
    { actions: 'dynamodb:RestoreTableFromBackup', on: 'dynamodb:table/${tableName}/backup/*' },
    {
      actions: 'dynamodb:PutItem UpdateItem DeleteItem GetItem Query Scan BatchWriteItem',
      on: 'dynamodb:table/${tableName}',
    },
  ],
  DynamoDBStreamReadPolicy: [
    {
      actions: 'dynamodb:DescribeStream GetRecords GetShardIterator',
      on: 'dynamodb:table/${tableName}/stream/${streamName}',
    },
    { actions: 'dynamodb:ListStreams', on: 'dynamodb:table/${tableName}/stream/*' },
  ],
  DynamoDBWritePolicy: [
    {
      actions: 'dynamodb:PutItem UpdateItem BatchWriteItem',
      on: ['dynamodb:table/${tableName}', 'dynamodb:table/${tableName}/index/*'],
    },
  ],
  EC2CopyImagePolicy: [{ actions: 'ec2:CopyImage', on: 'ec2:image/${imageId}' }],
  EC2DescribePolicy: [{ actions: 'ec2:DescribeRegions DescribeInstances', on: '*' }],
  EFSWriteAccessPolicy: [
    {
      actions: 'elasticfilesystem:ClientMount ClientWrite',
      on: 'elasticfilesystem:file-system/${FileSystem}',
      where: ['elasticfilesystem:AccessPointArn', 'elasticfilesystem:access-point/${AccessPoint}'],
    },
  ],
  EKSDescribePolicy: [{ actions: 'eks:DescribeCluster ListClusters', on: '*' }],
  EcsRunTaskPolicy: [{ actions: 'ecs:RunTask', on: 'ecs:task-definition/${taskDefinition}' }],
  ElasticMapReduceAddJobFlowStepsPolicy: [
    { action: 'elasticmapreduce:AddJobFlowSteps', on: 'elasticmapreduce:cluster/${clusterId}' },
  ],
  ElasticMapReduceCancelStepsPolicy: [
    { action: 'elasticmapreduce:CancelSteps', on: 'elasticmapreduce:cluster/${clusterId}' },
  ],
  ElasticMapReduceModifyInstanceFleetPolicy: [
    { actions: 'elasticmapreduce:ModifyInstanceFleet ListInstanceFleets', on: 'elasticmapreduce:cluster/${clusterId}' },
  ],
  ElasticMapReduceModifyInstanceGroupsPolicy: [
    {
      actions: 'elasticmapreduce:ModifyInstanceGroups ListInstanceGroups',
      on: 'elasticmapreduce:cluster/${clusterId}',
    },
  ],
  ElasticMapReduceSetTerminationProtectionPolicy: [
    { action: 'elasticmapreduce:SetTerminationProtection', on: 'elasticmapreduce:cluster/${clusterId}' },
  ],
  ElasticMapReduceTerminateJobFlowsPolicy: [
    { action: 'elasticmapreduce:TerminateJobFlows', on: 'elasticmapreduce:cluster/${clusterId}' },
  ],
  ElasticsearchHttpPostPolicy: [{ actions: 'es:ESHttpPost ESHttpPut', on: 'es:domain/${domainName}/*' }],
  EventBridgePutEventsPolicy: [{ action: 'events:PutEvents', on: 'events:event-bus/${eventBusName}' }],
  FilterLogEventsPolicy: [{ actions: 'logs:FilterLogEvents', on: 'logs:log-group:${logGroupName}:log-stream:*' }],
  FirehoseCrudPolicy: [
    {
      actions: `firehose:CreateDeliveryStream DeleteDeliveryStream DescribeDeliveryStream PutRecord PutRecordBatch
        UpdateDestination`,
      on: 'firehose:deliverystream/${deliveryStreamName}',
    },
  ],
  FirehoseWritePolicy: [
    { actions: 'firehose:PutRecord PutRecordBatch', on: 'firehose:deliverystream/${deliveryStreamName}' },
  ],
  KMSDecryptPolicy: [{ action: 'kms:Decrypt', on: 'kms:key/${keyId}' }],
  KMSEncryptPolicy: [{ action: 'kms:Encrypt', on: 'kms:key/${keyId}' }],
  KMSEncryptPolicy_v2: [
    {
      actions: `kms:Encrypt GenerateDataKey GenerateDataKeyWithoutPlaintext GenerateDataKeyPair
        GenerateDataKeyPairWithoutPlaintext`,
      on: 'kms:key/${keyId}',
    },
  ],
  KinesisCrudPolicy: [
    {
      actions: `kinesis:AddTagsToStream CreateStream DecreaseStreamRetentionPeriod DeleteStream DescribeStream
        DescribeStreamSummary GetShardIterator IncreaseStreamRetentionPeriod ListTagsForStream MergeShards
        PutRecord PutRecords SplitShard RemoveTagsFromStream`,
      on: 'kinesis:stream/${streamName}',
    },
  ],
  KinesisStreamReadPolicy: [
    { actions: 'kinesis:ListStreams DescribeLimits', on: 'kinesis:stream/*' },
    {
      actions: 'kinesis:DescribeStream DescribeStreamSummary GetRecords GetShardIterator',
      on: 'kinesis:stream/${streamName}',
    },
  ],
  LambdaInvokePolicy: [{ actions: 'lambda:InvokeFunction', on: 'lambda:function:${functionName}*' }],
  MobileAnalyticsWriteOnlyAccessPolicy: [{ actions: 'mobileanalytics:PutEvents', on: '*' }],
  OrganizationsListAccountsPolicy: [{ actions: 'organizations:ListAccounts', on: '*' }],
  PinpointEndpointAccessPolicy: [
    {
      actions: 'mobiletargeting:GetEndpoint UpdateEndpoint UpdateEndpointsBatch',
      on: 'mobiletargeting:apps/${pinpointApplicationId}/endpoints/*',
    },
  ],
  PollyFullAccessPolicy: [
    { actions: 'polly:GetLexicon DeleteLexicon', on: ['polly:lexicon/${lexiconName}'] },
    { actions: 'polly:DescribeVoices ListLexicons PutLexicon SynthesizeSpeech', on: ['polly:lexicon/*'] },
  ],
  RekognitionDetectOnlyPolicy: [
    { actions: 'rekognition:DetectFaces DetectLabels DetectModerationLabels DetectText', on: '*' },
  ],
  RekognitionFacesManagementPolicy: [
    {
      actions: 'rekognition:IndexFaces DeleteFaces SearchFaces SearchFacesByImage ListFaces',
      on: 'rekognition:collection/${collectionId}',
    },
  ],
  RekognitionFacesPolicy: [{ actions: 'rekognition:CompareFaces DetectFaces', on: '*' }],
  RekognitionLabelsPolicy: [{ actions: 'rekognition:DetectLabels DetectModerationLabels', on: '*' }],
  RekognitionNoDataAccessPolicy: [
    {
      actions: 'rekognition:CompareFaces DetectFaces DetectLabels DetectModerationLabels',
      on: 'rekognition:collection/${collectionId}',
    },
  ],
  RekognitionReadPolicy: [
    {
      actions: 'rekognition:ListCollections ListFaces SearchFaces SearchFacesByImage',
      on: 'rekognition:collection/${collectionId}',
    },
  ],
  RekognitionWriteOnlyAccessPolicy: [
    { actions: 'rekognition:CreateCollection IndexFaces', on: 'rekognition:collection/${collectionId}' },
  ],
  Route53ChangeResourceRecordSetsPolicy: [
    { actions: 'route53:ChangeResourceRecordSets', on: 'route53:hostedzone/${HostedZoneId}' },
  ],
  S3CrudPolicy: [
    {
      actions: `s3:GetObject ListBucket GetBucketLocation GetObjectVersion PutObject PutObjectAcl
        GetLifecycleConfiguration PutLifecycleConfiguration DeleteObject`,
      on: ['s3:${bucketName}', 's3:${bucketName}/*'],
    },
  ],
  S3FullAccessPolicy: [
    {
      actions: `s3:GetObject GetObjectAcl GetObjectVersion PutObject PutObjectAcl DeleteObject DeleteObjectTagging
        DeleteObjectVersionTagging GetObjectTagging GetObjectVersionTagging PutObjectTagging
        PutObjectVersionTagging`,
      on: ['s3:${bucketName}/*'],
    },
    {
      actions: 's3:ListBucket GetBucketLocation GetLifecycleConfiguration PutLifecycleConfiguration',
      on: ['s3:${bucketName}'],
    },
  ],
  S3ReadPolicy: [
    {
      actions: 's3:GetObject ListBucket GetBucketLocation GetObjectVersion GetLifecycleConfiguration',
      on: ['s3:${bucketName}', 's3:${bucketName}/*'],
    },
  ],
  S3WritePolicy: [
    { actions: 's3:PutObject PutObjectAcl PutLifecycleConfiguration', on: ['s3:${bucketName}', 's3:${bucketName}/*'] },
  ],
  SESBulkTemplatedCrudPolicy: [
    {
      actions: `ses:GetIdentityVerificationAttributes SendEmail SendRawEmail SendTemplatedEmail
        SendBulkTemplatedEmail VerifyEmailIdentity`,
      on: 'ses:identity/${identityName}',
    },
  ],
  SESBulkTemplatedCrudPolicy_v2: [
    {
      actions: 'ses:SendEmail SendRawEmail SendTemplatedEmail SendBulkTemplatedEmail',
      on: ['ses:identity/${identityName}', 'ses:template/${templateName}'],
    },
    { actions: 'ses:GetIdentityVerificationAttributes VerifyEmailIdentity', on: '*' },
  ],
  SESCrudPolicy: [
    {
      actions: 'ses:GetIdentityVerificationAttributes SendEmail SendRawEmail VerifyEmailIdentity',
      on: 'ses:identity/${identityName}',
    },
  ],
  SESEmailTemplateCrudPolicy: [
    {
      actions: 'ses:CreateTemplate GetTemplate ListTemplates UpdateTemplate DeleteTemplate TestRenderTemplate',
      on: '*',
    },
  ],
  SESSendBouncePolicy: [{ actions: 'ses:SendBounce', on: 'ses:identity/${identityName}' }],
  SNSCrudPolicy: [
    {
      actions: 'sns:ListSubscriptionsByTopic CreateTopic SetTopicAttributes Subscribe Publish',
      on: 'sns:${topicName}*',
    },
  ],
  SNSPublishMessagePolicy: [{ actions: 'sns:Publish', on: 'sns:${topicName}' }],
  SQSPollerPolicy: [
    {
      actions: `sqs:ChangeMessageVisibility ChangeMessageVisibilityBatch DeleteMessage DeleteMessageBatch
        GetQueueAttributes ReceiveMessage`,
      on: 'sqs:${queueName}',
    },
  ],
  SQSSendMessagePolicy: [{ actions: 'sqs:SendMessage*', on: 'sqs:${queueName}' }],
  SSMParameterReadPolicy: [
    { actions: 'ssm:DescribeParameters', on: '*' },
    { actions: 'ssm:GetParameters GetParameter GetParametersByPath', on: 'ssm:parameter/${parameterName}' },
  ],
  SSMParameterWithSlashPrefixReadPolicy: [
    { actions: 'ssm:DescribeParameters', on: '*' },
    { actions: 'ssm:GetParameters GetParameter GetParametersByPath', on: 'ssm:parameter${parameterName}' },
  ],
  SageMakerCreateEndpointConfigPolicy: [
    { actions: 'sagemaker:CreateEndpointConfig', on: 'sagemaker:endpoint-config/${endpointConfigName}' },
  ],
  SageMakerCreateEndpointPolicy: [{ actions: 'sagemaker:CreateEndpoint', on: 'sagemaker:endpoint/${endpointName}' }],
  ServerlessRepoReadWriteAccessPolicy: [
    {
      actions: `serverlessrepo:CreateApplication CreateApplicationVersion UpdateApplication GetApplication
        ListApplications ListApplicationVersions ListApplicationDependencies`,
      on: ['serverlessrepo:applications/*'],
    },
  ],
  StepFunctionsCallbackPolicy: [
    {
      actions: 'states:SendTaskFailure SendTaskHeartbeat SendTaskSuccess',
      on: 'states:stateMachine:${stateMachineName}',
    },
  ],
  StepFunctionsExecutionPolicy: [{ actions: 'states:StartExecution', on: 'states:stateMachine:${stateMachineName}' }],
  StepFunctionsExecutionPolicy_v2: [
    { actions: 'states:StartExecution StartSyncExecution', on: 'states:stateMachine:${stateMachineName}' },
  ],
  TextractDetectAnalyzePolicy: [
    {
      actions: 'textract:DetectDocumentText StartDocumentTextDetection StartDocumentAnalysis AnalyzeDocument',
      on: '*',
    },
  ],
  TextractGetResultPolicy: [{ actions: 'textract:GetDocumentTextDetection GetDocumentAnalysis', on: '*' }],
  TextractPolicy: [{ actions: 'textract:*', on: '*' }],
  VPCAccessPolicy: [
    {
      actions: 'ec2:CreateNetworkInterface DeleteNetworkInterface DescribeNetworkInterfaces DetachNetworkInterface',
      on: '*',
    },
  ],
};
