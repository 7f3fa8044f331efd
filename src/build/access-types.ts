import type { AccessEffect } from '../engine/resource-types/model.ts';

/**
 * Every type, by service, with what the type as such does to access. Model-labelled. `+` grants, `-` guards, `~` defines
 * what others use, and `!` may do either. `>` exposes or connects something when it is added, and `<` protects something
 * until it is removed. A type without a mark can come and go freely, unless one of its properties opens something.
 */
const LABELS = `
ACMPCA: >Certificate CertificateAuthority >CertificateAuthorityActivation +Permission
AIOps: InvestigationGroup
APIPortal: DiscoveryConfiguration DiscoveryEnablement ManagedApi OrganizationDiscoveryConfiguration >Portal
  +PortalPublication Product ProductApiPage ProductDisplayOrder >ProductManagedApiAssociation ProductPage
  +ProductSharingPolicy
APS: AnomalyDetector !ResourcePolicy RuleGroupsNamespace Scraper Workspace
ARCRegionSwitch: Plan
ARCZonalShift: AutoshiftObserverNotificationStatus ZonalAutoshiftConfiguration
ASK: Skill
AWSExternalAnthropic: Workspace
AccessAnalyzer: <Analyzer >ArchiveRule
AccountAccess: +Application +Entitlement
AgentRegistry: +Publisher Registry RegistryRecord
AmazonMQ: Broker Configuration >ConfigurationAssociation
Amplify: >App >Branch >Domain +Webhook
AmplifyGen3: App >DomainAssociation Environment IntegrationConfiguration >IntegrationConnection >NetworkConnector
AmplifyUIBuilder: Component Form Theme
ApiGateway: Account +ApiKey ~Authorizer >BasePathMapping >BasePathMappingV2 ClientCertificate Deployment
  DocumentationPart DocumentationVersion DomainName +DomainNameAccessAssociation DomainNameV2 GatewayResponse Method
  Model <RequestValidator Resource RestApi >Stage UsagePlan +UsagePlanKey >VpcLink
ApiGatewayV2: Api >ApiGatewayManagedOverrides >ApiMapping ~Authorizer Deployment DomainName Integration
  IntegrationResponse Model PortalProduct Route RouteResponse >RoutingRule >Stage >VpcLink
AppConfig: Application ConfigurationProfile Deployment DeploymentStrategy Environment ExperimentDefinition ExperimentRun
  Extension >ExtensionAssociation HostedConfigurationVersion
AppFabric: +AppAuthorization AppBundle Ingestion >IngestionDestination
AppFlow: >Connector >ConnectorProfile >Flow
AppIntegrations: Application DataIntegration EventIntegration
AppMesh: >GatewayRoute Mesh Route >VirtualGateway VirtualNode VirtualRouter VirtualService
AppRunner: AutoScalingConfiguration ObservabilityConfiguration >Service VpcConnector +VpcIngressConnection
AppStream: AppBlock AppBlockBuilder Application +ApplicationEntitlementAssociation >ApplicationFleetAssociation
  DirectoryConfig +Entitlement Fleet ImageBuilder >Stack >StackFleetAssociation +StackUserAssociation +User
AppSync: Api ApiCache +ApiKey >ChannelNamespace DataSource DomainName >DomainNameApiAssociation FunctionConfiguration
  GraphQLApi GraphQLSchema Resolver +SourceApiAssociation Type
AppTest: TestCase
ApplicationAutoScaling: ScalableTarget ScalingPolicy
ApplicationInsights: Application
ApplicationSignals: Discovery GroupingConfiguration InstrumentationConfig ServiceLevelObjective
Athena: CapacityReservation DataCatalog NamedQuery PreparedStatement SystemTables WorkGroup
AuditManager: Assessment AssessmentFramework
AutoScaling: AutoScalingGroup LaunchConfiguration LifecycleHook ScalingPolicy ScheduledAction WarmPool
AutoScalingPlans: ScalingPlan
B2BI: Capability Partnership Profile Transformer
BCM: Dashboard ScheduledReport
BCMDataExports: Export
Backup: +BackupAccessPoint BackupPlan BackupSelection BackupVault Framework <LegalHold LogicallyAirGappedBackupVault
  ReportPlan RestoreTestingPlan RestoreTestingSelection TieringConfiguration
BackupGateway: Hypervisor
Batch: ComputeEnvironment ConsumableResource JobDefinition JobQueue QuotaShare SchedulingPolicy ServiceEnvironment
BcmPricingCalculator: BillEstimate BillScenario WorkloadEstimate
Bedrock: Agent AgentAlias ApplicationInferenceProfile AutomatedReasoningPolicy AutomatedReasoningPolicyVersion Blueprint
  DataAutomationLibrary DataAutomationProject DataSource -EnforcedGuardrailConfiguration Flow FlowAlias FlowVersion
  ~Guardrail GuardrailVersion IntelligentPromptRouter KnowledgeBase !KnowledgeBasePolicy Prompt PromptVersion
  !ResourcePolicy RetrievalInstruction Session
BedrockAgentCore: +ApiKeyCredentialProvider BrowserCustom BrowserProfile CapacityProvider CodeInterpreterCustom
  ConfigurationBundle +ConsentPortal Dataset Evaluator >Gateway GatewayRateLimit !GatewayRule GatewayTarget Harness
  >HarnessEndpoint Memory +OAuth2CredentialProvider OnlineEvaluationConfig >PaymentConnector +PaymentCredentialProvider
  PaymentManager !Policy ~PolicyEngine !ResourcePolicy Runtime >RuntimeEndpoint +WorkloadIdentity
BedrockMantle: Project
Billing: BillingView
BillingConductor: BillingGroup CustomLineItem PricingPlan PricingRule
Braket: SpendingLimit
Budgets: Budget BudgetsAction
CE: AnomalyMonitor AnomalySubscription CostCategory
CUR: ReportDefinition
Cases: Case CaseRule Domain Field Layout RelatedItem Template
Cassandra: Keyspace Table Type
CertificateManager: Account AcmeDomainValidation +AcmeEndpoint +AcmeExternalAccountBinding Certificate
Chatbot: CustomAction +MicrosoftTeamsChannelConfiguration +SlackChannelConfiguration
Chime: AppInstance +AppInstanceBot +AppInstanceUser Channel ChannelFlow MediaInsightsPipelineConfiguration
  MediaPipelineKinesisVideoStreamPool SipMediaApplication >VoiceConnector
CleanRooms: +AnalysisTemplate +Collaboration ~ConfiguredTable +ConfiguredTableAssociation IdMappingTable
  +IdNamespaceAssociation IntermediateTable +Membership ~PrivacyBudgetTemplate
CleanRoomsML: ConfiguredModelAlgorithm +ConfiguredModelAlgorithmAssociation TrainingDataset
Cloud9: >EnvironmentEC2
CloudFormation: ChangeSet >CustomResource GeneratedTemplate -GuardHook >HookDefaultVersion -HookTypeConfig HookVersion
  -LambdaHook >Macro >ModuleDefaultVersion ModuleVersion +PublicTypeVersion Publisher >ResourceDefaultVersion
  >ResourceVersion Stack >StackSet +TypeActivation WaitCondition WaitConditionHandle
CloudFront: AnycastIpList CachePolicy ~CloudFrontOriginAccessIdentity ConnectionFunction ConnectionGroup
  ContinuousDeploymentPolicy >Distribution >DistributionTenant FieldLevelEncryptionConfig FieldLevelEncryptionProfile
  Function ~KeyGroup KeyValueStore MonitoringSubscription ~OriginAccessControl OriginRequestPolicy ~PublicKey
  RealtimeLogConfig ResponseHeadersPolicy >StreamingDistribution ~TrustStore +VpcOrigin
CloudHSM: Cluster
CloudTrail: Channel Dashboard <EventDataStore !ResourcePolicy <Trail
CloudWatch: +AccessGrant +AccessProfile Alarm AlarmMuteRule Alert AnomalyDetector CompositeAlarm Dashboard Domain
  +DomainAccessGrantForOrganization DomainForOrganization InsightRule Integration LogAlarm MetricDataQueryDefinition
  >MetricStream OTelEnrichment OmniDashboard ResourceMetricsConfiguration Space View
CodeArtifact: Domain >PackageGroup Repository
CodeBuild: Fleet Project ReportGroup +SourceCredential
CodeCommit: Repository
CodeConnections: +Connection +Host
CodeDeploy: Application DeploymentConfig DeploymentGroup
CodeGuruProfiler: ProfilingGroup
CodeGuruReviewer: >RepositoryAssociation
CodePipeline: CustomActionType Pipeline +Webhook
CodeStar: >GitHubRepository
CodeStarConnections: +Connection +RepositoryLink +SyncConfiguration
CodeStarNotifications: NotificationRule
Cognito: !CIMDPolicy IdentityPool +IdentityPoolPrincipalTag +IdentityPoolRoleAttachment LogDeliveryConfiguration
  ManagedLoginBranding Terms UserPool +UserPoolClient !UserPoolClientSessionConfigurationAttachment >UserPoolDomain
  +UserPoolGroup +UserPoolIdentityProvider >UserPoolRegionalConfigurationAttachment UserPoolReplica
  +UserPoolResourceServer -UserPoolRiskConfigurationAttachment !UserPoolSessionConfigurationAttachment
  UserPoolUICustomizationAttachment +UserPoolUser +UserPoolUserToGroupAttachment
Comprehend: DocumentClassifier DocumentClassifierEndpoint EntityRecognizer EntityRecognizerEndpoint Flywheel
ComputeOptimizer: AutomationRule
Config: +AggregationAuthorization <ConfigRule >ConfigurationAggregator <ConfigurationRecorder <ConformancePack
  >Connector DeliveryChannel <OrganizationConfigRule <OrganizationConformancePack >RemediationConfiguration StoredQuery
Connect: AgentStatus +ApprovedOrigin ContactFlow ContactFlowModule ContactFlowModuleAlias ContactFlowModuleVersion
  ContactFlowVersion +DataLakeAssociation DataTable DataTableAttribute DataTableRecord EmailAddress EvaluationForm
  HoursOfOperation >Instance >InstanceStorageConfig >IntegrationAssociation Metric Notification PhoneNumber
  PredefinedAttribute Prompt Queue QuickConnect RoutingProfile Rule +SecurityKey +SecurityProfile TaskTemplate TestCase
  TrafficDistributionGroup UseCase +User UserHierarchyGroup UserHierarchyStructure View ViewVersion Vocabulary Workspace
ConnectCampaigns: Campaign
ConnectCampaignsV2: Campaign
ControlTower: -EnabledBaseline -EnabledControl -LandingZone
CredentialBroker: +CredentialProvider +CredentialProviderPool
CustomerProfiles: CalculatedAttributeDefinition Domain DomainObjectType EventStream EventTrigger >Integration ObjectType
  Recommender RecommenderFilter RecommenderSchema SegmentDefinition
DAX: Cluster ParameterGroup SubnetGroup
DLM: LifecyclePolicy
DMS: Certificate >DataMigration DataProvider >Endpoint EventSubscription InstanceProfile MigrationProject
  >ReplicationConfig ReplicationInstance ReplicationSubnetGroup >ReplicationTask
DRS: LaunchConfigurationTemplate RecoveryPlan ReplicationConfigurationTemplate SourceNetwork
DSQL: Cluster
DataBrew: Dataset Job Project Recipe Ruleset Schedule
DataExchange: >DataSet +EventAction
DataPipeline: >Pipeline
DataSync: Agent LocationAzureBlob LocationEFS LocationFSxLustre LocationFSxONTAP LocationFSxOpenZFS LocationFSxWindows
  LocationHDFS LocationNFS LocationObjectStorage LocationS3 LocationSMB >Task
DataZone: >Connection DataSource Domain DomainUnit Environment EnvironmentActions EnvironmentBlueprintConfiguration
  EnvironmentProfile FormType +GroupProfile +Owner +PolicyGrant Project +ProjectMembership ProjectProfile
  +SubscriptionTarget +UserProfile
Deadline: Budget Farm Fleet >LicenseEndpoint Limit MeteredProduct Monitor Queue QueueEnvironment QueueFleetAssociation
  QueueLimitAssociation StorageProfile Worker
Detective: Graph +MemberInvitation +OrganizationAdmin
DevOpsAgent: AgentSpace Asset +Association +PrivateConnection Service Trigger
DevOpsGuru: LogAnomalyDetectionIntegration NotificationChannel ResourceCollection
DeviceFarm: DevicePool InstanceProfile NetworkProfile Project TestGridProject Upload VPCEConfiguration
DirectConnect: >Connection >DirectConnectGateway +DirectConnectGatewayAssociation Lag +PrivateVirtualInterface
  +PublicVirtualInterface ResiliencyGroup +TransitVirtualInterface
DirectoryService: MicrosoftAD SimpleAD
DocDB: DBCluster DBClusterParameterGroup DBInstance DBSubnetGroup EventSubscription GlobalCluster
DocDBElastic: Cluster ClusterSnapshot
DynamoDB: GlobalTable Table
EC2: ApplicationStatusCheck CapacityManagerDataExport CapacityReservation CapacityReservationFleet >CarrierGateway
  +ClientVpnAuthorizationRule +ClientVpnEndpoint +ClientVpnRoute +ClientVpnTargetNetworkAssociation +CustomerGateway
  DHCPOptions EC2Fleet EIP +EIPAssociation EgressOnlyInternetGateway +EnclaveCertificateIamRoleAssociation !FcaPolicy
  !FcaPolicyAssociation <FlowLog >FpgaImage -GatewayRouteTableAssociation Host IPAM IPAMAllocation IPAMPool IPAMPoolCidr
  ~IPAMPrefixListResolver IPAMPrefixListResolverTarget IPAMResourceDiscovery >IPAMResourceDiscoveryAssociation IPAMScope
  IPv4Pool Instance +InstanceConnectEndpoint InstanceEventWindow InternetGateway >IpPoolRouteTableAssociation
  IpamExternalResourceVerificationToken >IpamInternetRegistryAssociation +KeyPair LaunchTemplate +LocalGatewayRoute
  LocalGatewayRouteTable +LocalGatewayRouteTableVPCAssociation +LocalGatewayRouteTableVirtualInterfaceGroupAssociation
  LocalGatewayVirtualInterface LocalGatewayVirtualInterfaceGroup NatGateway NetworkAcl NetworkAclEntry
  NetworkInsightsAccessScope NetworkInsightsAccessScopeAnalysis NetworkInsightsAnalysis NetworkInsightsPath
  NetworkInterface +NetworkInterfaceAttachment +NetworkInterfacePermission NetworkPerformanceMetricSubscription
  PlacementGroup PrefixList Route RouteServer >RouteServerAssociation >RouteServerEndpoint +RouteServerPeer
  +RouteServerPropagation RouteTable SecondaryNetwork SecurityGroup SecurityGroupEgress SecurityGroupIngress
  +SecurityGroupVpcAssociation Snapshot -SnapshotBlockPublicAccess SpotFleet SqlHaStandbyDetectedInstance Subnet
  SubnetCidrBlock SubnetCidrReservation -SubnetNetworkAclAssociation SubnetRouteTableAssociation ~TrafficMirrorFilter
  +TrafficMirrorFilterRule +TrafficMirrorSession +TrafficMirrorTarget >TransitGateway +TransitGatewayAttachment
  TransitGatewayAttachmentNatConfiguration +TransitGatewayConnect +TransitGatewayConnectPeer
  TransitGatewayMeteringPolicy TransitGatewayMeteringPolicyEntry TransitGatewayMulticastDomain
  >TransitGatewayMulticastDomainAssociation +TransitGatewayMulticastGroupMember TransitGatewayMulticastGroupSource
  >TransitGatewayNetworkFunctionAttachment +TransitGatewayPeeringAttachment TransitGatewayPolicyTable
  !TransitGatewayPolicyTableAssociation !TransitGatewayPolicyTableEntry !TransitGatewayRoute TransitGatewayRouteTable
  !TransitGatewayRouteTableAssociation +TransitGatewayRouteTablePropagation +TransitGatewayVpcAttachment VPC
  +VPCBlockPublicAccessExclusion -VPCBlockPublicAccessOptions VPCCidrBlock >VPCDHCPOptionsAssociation
  <VPCEncryptionControl VPCEndpoint VPCEndpointConnectionNotification +VPCEndpointService +VPCEndpointServicePermissions
  +VPCGatewayAttachment +VPCPeeringConnection VPNConcentrator +VPNConnection +VPNConnectionRoute >VPNGateway
  +VPNGatewayRoutePropagation +VerifiedAccessEndpoint +VerifiedAccessGroup ~VerifiedAccessInstance
  +VerifiedAccessTrustProvider Volume VolumeAttachment
ECR: +PublicPremiumRepository +PublicRepository >PullThroughCacheRule PullTimeUpdateExclusion !RegistryPolicy
  RegistryScanningConfiguration +ReplicationConfiguration Repository >RepositoryCreationTemplate <SigningConfiguration
ECS: CapacityProvider Cluster ClusterCapacityProviderAssociations Daemon DaemonTaskDefinition >ExpressGatewayService
  >Gateway >GatewayClusterAssociations PrimaryTaskSet Service TaskDefinition TaskSet
EFS: +AccessPoint FileSystem MountTarget
EKS: +AccessEntry Addon >Capability CertificateAuthority Cluster FargateProfile +IdentityProviderConfig Nodegroup
  +PodIdentityAssociation
EMR: Cluster InstanceFleetConfig InstanceGroupConfig ~SecurityConfiguration >Step >Studio +StudioSessionMapping
  WALWorkspace
EMRContainers: >Endpoint JobTemplate ~SecurityConfiguration VirtualCluster
EMRServerless: Application
EVS: Environment
ElastiCache: CacheCluster GlobalReplicationGroup ParameterGroup ReplicationGroup SecurityGroup +SecurityGroupIngress
  ServerlessCache ServerlessCacheSnapshot Snapshot SubnetGroup +User +UserGroup
ElasticBeanstalk: Application ApplicationVersion ConfigurationTemplate >Environment
ElasticLoadBalancing: LoadBalancer
ElasticLoadBalancingProxy: >CertificateAssociation >Proxy
ElasticLoadBalancingV2: Listener ListenerCertificate <ListenerRule LoadBalancer TargetGroup ~TrustStore
  -TrustStoreRevocation
Elasticsearch: Domain
ElementalInference: Dictionary Feed
EntityResolution: IdMappingWorkflow IdNamespace MatchingWorkflow +PolicyStatement SchemaMapping
EventSchemas: Discoverer Registry !RegistryPolicy Schema
Events: >ApiDestination Archive >Connection >Endpoint EventBus +EventBusPolicy Rule
EventsV2: EventBus EventSource !ResourcePolicy Subscriber
Evidently: Experiment Feature Launch Project Segment
FIS: ExperimentTemplate TargetAccountConfiguration
FMS: ~ApplicationsList NotificationChannel -Policy ~ProtocolsList ~ResourceSet
FSx: Backup +ClusterPeer >DataRepositoryAssociation FileCache FileSystem +S3AccessPointAttachment SnapmirrorPolicy
  SnapmirrorRelationship Snapshot SnapshotPolicy StorageVirtualMachine +StorageVirtualMachinePeer Volume
FinSpace: Environment
Forecast: Dataset DatasetGroup
FraudDetector: Detector EntityType EventType Label List Outcome Variable
GameLift: Alias Build >ContainerFleet ContainerGroupDefinition >Fleet GameServerGroup GameSessionQueue Location
  MatchmakingConfiguration MatchmakingRuleSet Script
GameLiftStreams: Application StreamGroup
GlobalAccelerator: >Accelerator +CrossAccountAttachment +EndpointGroup +Listener
Glue: Blueprint Catalog Classifier Connection ConnectionType Crawler CustomEntityType !DataCatalogEncryptionSettings
  DataQualityRuleset Database +DevEndpoint +IdentityCenterConfiguration >Integration IntegrationResourceProperty Job
  MLTransform Partition Registry Schema SchemaVersion SchemaVersionMetadata SecurityConfiguration Session Table
  TableOptimizer Trigger UsageProfile UserDefinedFunction Workflow
Grafana: >Workspace
Greengrass: ConnectorDefinition ConnectorDefinitionVersion CoreDefinition CoreDefinitionVersion DeviceDefinition
  DeviceDefinitionVersion FunctionDefinition FunctionDefinitionVersion Group GroupVersion LoggerDefinition
  LoggerDefinitionVersion ResourceDefinition ResourceDefinitionVersion SubscriptionDefinition
  SubscriptionDefinitionVersion
GreengrassV2: ComponentVersion >Deployment
GroundStation: Config DataflowEndpointGroup DataflowEndpointGroupV2 MissionProfile
GuardDuty: >CustomDetectionRuleAssociation <Detector >Filter >IPSet <MalwareProtectionPlan +Master +Member
  PublishingDestination ThreatEntitySet ThreatIntelSet >TrustedEntitySet
HealthAgent: Domain
HealthImaging: Datastore
HealthLake: DataTransformationProfile FHIRDatastore
IAM: +AccessKey Group GroupPolicy InstanceProfile ManagedPolicy +OIDCProvider Policy Role RolePolicy +SAMLProvider
  ServerCertificate +ServiceLinkedRole User UserPolicy UserToGroupAddition -VirtualMFADevice
IVS: AdConfiguration >Channel EncoderConfiguration +IngestConfiguration +PlaybackKeyPair ~PlaybackRestrictionPolicy
  +PublicKey RecordingConfiguration Stage StorageConfiguration +StreamKey
IVSChat: LoggingConfiguration Room
IdentityStore: Group +GroupMembership +User
ImageBuilder: Component ContainerRecipe DistributionConfiguration Image ImagePipeline ImageRecipe
  InfrastructureConfiguration LifecyclePolicy Workflow
Inspector: AssessmentTarget AssessmentTemplate ResourceGroup
InspectorV2: CisScanConfiguration CodeSecurityIntegration CodeSecurityScanConfiguration >Connector >Filter
Interconnect: +Connection
InternetMonitor: Monitor
Invoicing: InvoiceUnit ProcurementPortalPreference
IoT: <AccountAuditConfiguration +Authorizer BillingGroup +CACertificate +Certificate +CertificateProvider >Command
  CustomMetric Dimension >DomainConfiguration EncryptionConfiguration FleetMetric >Job JobTemplate Logging
  MitigationAction OTAUpdate Policy +PolicyPrincipalAttachment +ProvisioningTemplate ResourceSpecificLogging +RoleAlias
  ScheduledAudit <SecurityProfile SoftwarePackage SoftwarePackageVersion Stream Thing ThingGroup
  +ThingPrincipalAttachment ThingType TopicRule >TopicRuleDestination
IoTAnalytics: Channel Dataset Datastore Pipeline
IoTCoreDeviceAdvisor: SuiteDefinition
IoTEvents: AlarmModel DetectorModel Input
IoTFleetHub: Application
IoTFleetWise: Campaign DecoderManifest Fleet ModelManifest SignalCatalog StateTemplate Vehicle
IoTSecureTunneling: +Tunnel
IoTSiteWise: +AccessPolicy Application Asset AssetModel ComputationModel Dashboard Dataset >Gateway Pipeline >Portal
  Project Task Workspace
IoTThingsGraph: FlowTemplate
IoTTwinMaker: ComponentType Entity Scene SyncJob Workspace
IoTWireless: >Destination DeviceProfile FuotaTask MulticastGroup NetworkAnalyzerConfiguration +PartnerAccount
  ServiceProfile TaskDefinition WirelessDevice WirelessDeviceImportTask >WirelessGateway
KMS: Alias Key ReplicaKey
KafkaConnect: >Connector CustomPlugin WorkerConfiguration
Kendra: DataSource Faq FeaturedResultsSet Index QuerySuggestionsBlockList Thesaurus
KendraRanking: ExecutionPlan
Kinesis: Channel Queue !ResourcePolicy Stream StreamConsumer
KinesisAnalytics: Application ApplicationOutput ApplicationReferenceDataSource
KinesisAnalyticsV2: Application ApplicationCloudWatchLoggingOption ApplicationOutput ApplicationReferenceDataSource
  Snapshot
KinesisFirehose: DeliveryStream
KinesisVideo: SignalingChannel Stream
LakeFormation: ~DataCellsFilter !DataLakeSettings +Permissions +PrincipalPermissions +Resource ~Tag +TagAssociation
Lambda: Alias CapacityProvider ~CodeSigningConfig EventInvokeConfig EventSourceMapping Function LayerVersion
  +LayerVersionPermission MicrovmImage >NetworkConnector +Permission !ResourcePolicy Runtime RuntimeAlias RuntimeVersion
  Url Version WebFunction +WebFunctionEndpoint WebFunctionRevision
LaunchWizard: Deployment
Lex: Bot BotAlias BotVersion !ResourcePolicy
LicenseManager: +Grant License LicenseAssetGroup LicenseAssetRuleSet LicenseConfiguration ReportGenerator
LicenseManagerLinuxSubscriptions: SubscriptionProvider
LicenseManagerUserSubscriptions: >LicenseServerEndpoint
Lightsail: Alarm Bucket Certificate ContactMethod >Container Database DatabaseSnapshot Disk DiskSnapshot >Distribution
  Domain >Instance InstanceSnapshot +KeyPair >LoadBalancer LoadBalancerTlsCertificate >StaticIp
Location: +APIKey GeofenceCollection Map PlaceIndex RouteCalculator Tracker TrackerConsumer
Logs: !AccountPolicy >Delivery DeliveryDestination DeliverySource >Destination Integration LogAnomalyDetector LogGroup
  LogStream MetricFilter QueryDefinition !ResourcePolicy ScheduledQuery StorageTierPolicy SubscriptionFilter Transformer
LookoutEquipment: InferenceScheduler
LookoutMetrics: Alert AnomalyDetector
LookoutVision: Project
M2: Application Deployment Environment
MGN: Application >Connector LaunchConfigurationTemplate NetworkMigrationDefinition ReplicationConfigurationTemplate Wave
MPA: ~ApprovalTeam +IdentitySource
MSK: +BatchScramSecret Channel Cluster !ClusterPolicy Configuration >Replicator ServerlessCluster Topic +VpcConnection
MWAA: Environment
MWAAServerless: Workflow
Macie: >AllowList CustomDataIdentifier >FindingsFilter +Member <Session
ManagedBlockchain: +Accessor +Member Node
MediaConnect: Bridge >BridgeOutput BridgeSource >DestinationEndpoint >Flow +FlowEntitlement FlowMediaStream >FlowOutput
  >FlowSource FlowVpcInterface >Gateway >RouterInput RouterNetworkInterface >RouterOutput >SourceEndpoint
MediaConvert: >CertificateAssociation JobTemplate Preset Queue
MediaLive: Channel ChannelPlacementGroup CloudWatchAlarmTemplate CloudWatchAlarmTemplateGroup Cluster
  EventBridgeRuleTemplate EventBridgeRuleTemplateGroup >Input +InputSecurityGroup Multiplex Multiplexprogram Network
  Node SdiSource SignalMap
MediaPackage: Asset Channel >OriginEndpoint PackagingConfiguration PackagingGroup
MediaPackageV2: Channel ChannelGroup -ChannelPolicy >OriginEndpoint -OriginEndpointPolicy
MediaStore: Container
MediaTailor: Channel !ChannelPolicy Function LiveSource PlaybackConfiguration PrefetchSchedule Program SourceLocation
  VodSource
MemoryDB: +ACL Cluster MultiRegionCluster ParameterGroup Snapshot SubnetGroup +User
Neptune: DBCluster DBClusterParameterGroup DBInstance DBParameterGroup DBSubnetGroup EventSubscription GlobalCluster
NeptuneGraph: Graph GraphSnapshot +PrivateGraphEndpoint
NetworkFirewall: ~ContainerAssociation -Firewall ~FirewallPolicy LoggingConfiguration ~RuleGroup
  ~TLSInspectionConfiguration -VpcEndpointAssociation
NetworkFlowMonitor: Monitor PerformanceMonitor Scope
NetworkManager: +ConnectAttachment +ConnectPeer >Connection ContextStore >ContextStoreAssociation !CoreNetwork
  +CoreNetworkPrefixListAssociation >CustomerGatewayAssociation Device +DirectConnectGatewayAttachment GlobalNetwork
  >Link >LinkAssociation Site +SiteToSiteVpnAttachment +SseConnect +SseConnectTransitGatewayAttachment
  +TransitGatewayPeering TransitGatewayRegistration +TransitGatewayRouteTableAttachment +VpcAttachment
NetworkMonitor: Monitor Probe
NetworkSecurityManager: -Deployment ~Policy ~Rule ~Scope ~Template
NimbleStudio: LaunchProfile StreamingImage Studio StudioComponent
Notifications: >ChannelAssociation EventRule >ManagedNotificationAccountContactAssociation
  >ManagedNotificationAdditionalChannelAssociation NotificationConfiguration NotificationHub
  >OrganizationalUnitAssociation
NotificationsContacts: EmailContact
NovaAct: WorkflowDefinition
ODB: AutonomousDatabase AutonomousDatabaseBackup CloudAutonomousVmCluster CloudExadataInfrastructure CloudVmCluster
  OdbNetwork +OdbPeeringConnection
OSIS: >Pipeline +PipelineEndpoint
Oam: +Link >Sink
ObservabilityAdmin: DatasetIntegration +OrganizationCentralizationRule OrganizationTelemetryRule S3TableIntegration
  TelemetryEnrichment TelemetryPipelines TelemetryRule
Omics: AnnotationStore Configuration ReferenceStore RunCache RunGroup SequenceStore VariantStore Workflow
  WorkflowVersion
OpenSearch: DataSource
OpenSearchMemory: Space
OpenSearchServerless: +AccessPolicy Collection CollectionGroup CollectionIndex Index LifecyclePolicy +SecurityConfig
  !SecurityPolicy >VpcEndpoint
OpenSearchService: >Application Domain +ReplicationPeer
OpsWorks: App >ElasticLoadBalancerAttachment Instance Layer Stack +UserProfile Volume
OpsWorksCM: Server
Organizations: +Account ~Organization ~OrganizationalUnit !Policy !ResourcePolicy
Outposts: Outpost Site
PCAConnectorAD: >Connector DirectoryRegistration +ServicePrincipalName Template !TemplateGroupAccessControlEntry
PCAConnectorSCEP: +Challenge >Connector
PCS: Cluster ComputeNodeGroup Queue
PI: PerfReports
Panorama: ApplicationInstance Package PackageVersion
PaymentCryptography: Alias Key
Personalize: Campaign Dataset DatasetGroup EventTracker Filter MetricAttribution Recommender Schema Solution
Pinpoint: ADMChannel APNSChannel APNSSandboxChannel APNSVoipChannel APNSVoipSandboxChannel App ApplicationSettings
  BaiduChannel Campaign EmailChannel EmailTemplate >EventStream GCMChannel InAppTemplate PushTemplate SMSChannel Segment
  SmsTemplate VoiceChannel
PinpointEmail: ConfigurationSet ConfigurationSetEventDestination DedicatedIpPool Identity
Pipes: Pipe
Polly: Lexicon
PricingPlanManager: Subscription
Proton: +EnvironmentAccountConnection EnvironmentTemplate ServiceTemplate
QBusiness: Application +DataAccessor DataSource Index +Permission >Plugin Retriever >WebExperience
QLDB: Ledger Stream
QuickSight: >ActionConnector Agent Analysis -ApprovalPolicy +Assignment Brand ~CustomPermissions Customization
  -DLPSetting Dashboard DataSet DataSource Flow Folder +Group KnowledgeBase LimitsProfile +OAuthClientApplication
  RefreshSchedule Space Template Theme Topic TopicV2 >VPCConnection
RAM: +Permission +PermissionAssociation +PrincipalAssociation +ResourceAssociation +ResourceShare +SourceAssociation
RDS: ClusterSnapshot CustomDBEngineVersion DBCluster >DBClusterEndpoint DBClusterParameterGroup DBInstance
  DBParameterGroup DBProxy >DBProxyEndpoint DBProxyTargetGroup DBSecurityGroup DBSecurityGroupIngress DBShardGroup
  DBSnapshot DBSubnetGroup Deployment EventSubscription GlobalCluster >Integration OptionGroup
RTBFabric: +InboundExternalLink +Link LinkRoutingRule >OutboundExternalLink >RequesterGateway >ResponderGateway
RUM: AppMonitor
Rbin: Rule
Redshift: Cluster ClusterParameterGroup ClusterSecurityGroup ClusterSecurityGroupIngress ClusterSubnetGroup
  +EndpointAccess +EndpointAuthorization EventSubscription >Integration +QEV2IdcApplication +RedshiftIdcApplication
  ScheduledAction Snapshot +SnapshotCopyGrant SnapshotSchedule UsageLimit
RedshiftServerless: Namespace Snapshot Workgroup
RefactorSpaces: Application Environment +Route Service
Rekognition: Collection Dataset Project StreamProcessor
ResilienceHub: App ResiliencyPolicy
ResilienceHubV2: Policy Service ServiceFunction System UserJourney
ResourceExplorer2: >DefaultViewAssociation Index View
ResourceGroups: Group TagSyncTask
RoboMaker: Fleet Robot RobotApplication RobotApplicationVersion SimulationApplication SimulationApplicationVersion
RolesAnywhere: -CRL +Profile +TrustAnchor
Route53: CidrCollection <DNSSEC DelegationSet HealthCheck HealthCheckSource HostedZone <KeySigningKey QueryLoggingConfig
  RecordSet RecordSetGroup <RecordSetProtection TrafficPolicy >TrafficPolicyInstance
Route53GlobalResolver: +AccessSource +AccessToken >CoreNetworkEndpoint DnsView ~FirewallDomainList !FirewallRule
  GlobalResolver >HostedZoneAssociation
Route53Profiles: Profile >ProfileAssociation >ProfileResourceAssociation
Route53RecoveryControl: Cluster ControlPanel RoutingControl SafetyRule
Route53RecoveryReadiness: Cell ReadinessCheck RecoveryGroup ResourceSet
Route53Resolver: !FirewallConfig ~FirewallDomainList ~FirewallRuleGroup -FirewallRuleGroupAssociation OutpostResolver
  ResolverConfig <ResolverDNSSECConfig >ResolverEndpoint ResolverQueryLoggingConfig
  ResolverQueryLoggingConfigAssociation >ResolverRule >ResolverRuleAssociation
S3: +AccessGrant +AccessGrantsInstance +AccessGrantsLocation >AccessPoint Bucket !BucketPolicy >MultiRegionAccessPoint
  !MultiRegionAccessPointPolicy StorageLens StorageLensGroup
S3Express: >AccessPoint !BucketPolicy DirectoryBucket
S3Files: +AccessPoint FileSystem -FileSystemPolicy MountTarget
S3ObjectLambda: >AccessPoint !AccessPointPolicy
S3Outposts: >AccessPoint Bucket !BucketPolicy +Endpoint
S3Tables: Namespace StorageLens Table TableBucket !TableBucketPolicy !TablePolicy
S3Vectors: Index VectorBucket !VectorBucketPolicy
SCN: DataIntegrationFlow Dataset Instance Namespace
SDB: Domain
SES: ConfigurationSet ConfigurationSetEventDestination ContactList CustomVerificationEmailTemplate DedicatedIpPool
  EmailIdentity EmailIdentityCertificate MailManagerAddonInstance MailManagerAddonSubscription ~MailManagerAddressList
  MailManagerArchive >MailManagerIngressPoint >MailManagerRelay >MailManagerRuleSet ~MailManagerTrafficPolicy
  >MultiRegionEndpoint !ReceiptFilter >ReceiptRule ReceiptRuleSet Template Tenant VdmAttributes
SMSVOICE: ConfigurationSet NotifyConfiguration OptOutList PhoneNumber Pool ProtectConfiguration RcsAgent Registration
  >RegistrationAttachment !ResourcePolicy SenderId VerifiedDestinationNumber
SNS: Subscription Topic !TopicInlinePolicy !TopicPolicy
SQS: Queue !QueueInlinePolicy !QueuePolicy
SSM: >Association +CloudConnector +DefaultHostManagementConfiguration >Document MaintenanceWindow
  >MaintenanceWindowTarget >MaintenanceWindowTask OpsItem Parameter PatchBaseline >ResourceDataSync !ResourcePolicy
  !ServiceSetting
SSMContacts: Contact ContactChannel Plan Rotation
SSMGuiConnect: Preferences
SSMIncidents: ReplicationSet ResponsePlan
SSMQuickSetup: >ConfigurationManager LifecycleAutomation
SSO: +Application +ApplicationAssignment +Assignment Instance !InstanceAccessControlAttributeConfiguration PermissionSet
  +TrustedTokenIssuer
SageMaker: AIWorkloadConfig Action Algorithm App AppImageConfig Artifact Cluster ClusterSchedulerConfig CodeRepository
  ComputeQuota Context DataQualityJobDefinition Device DeviceFleet >Domain Endpoint EndpointConfig !EndpointPolicy
  Experiment ExperimentTrialComponent Extension FeatureGroup Hub HumanTaskUi Image ImageVersion InferenceComponent
  InferenceExperiment InferenceRouter MlflowApp MlflowTrackingServer Model ModelBiasJobDefinition ModelCard
  ModelExplainabilityJobDefinition ModelPackage ModelPackageGroup ModelQualityJobDefinition MonitoringSchedule
  >NotebookInstance NotebookInstanceLifecycleConfig >PartnerApp Pipeline ProcessingJob Project Space
  StudioLifecycleConfig TrialComponent +UserProfile +Workforce +Workteam
Scheduler: Schedule ScheduleGroup
SecretsManager: !ResourcePolicy <RotationSchedule Secret SecretTargetAttachment
SecurityAgent: AgentSpace Application Artifact Integration Pentest >PrivateConnection SecurityRequirementPack
  TargetDomain
SecurityHub: ActionTarget AggregatorV2 >AutomationRule >AutomationRuleV2 ConfigurationPolicy >Connector ConnectorV2
  +DelegatedAdmin FindingAggregator <Hub <HubV2 Insight OrganizationConfiguration >PolicyAssociation ProductSubscription
  SecurityControl <Standard
SecurityLake: AwsLogSource DataLake +Subscriber SubscriberNotification
Serverless: Api Application Function HttpApi LayerVersion SimpleTable StateMachine
ServerlessRepo: Application
ServiceCatalog: +AcceptedPortfolioShare CloudFormationProduct >CloudFormationProvisionedProduct
  LaunchNotificationConstraint +LaunchRoleConstraint -LaunchTemplateConstraint Portfolio +PortfolioPrincipalAssociation
  +PortfolioProductAssociation +PortfolioShare ResourceUpdateConstraint ServiceAction >ServiceActionAssociation
  +StackSetConstraint TagOption TagOptionAssociation
ServiceCatalogAppRegistry: Application AttributeGroup AttributeGroupAssociation ResourceAssociation
ServiceDiscovery: HttpNamespace >Instance PrivateDnsNamespace PublicDnsNamespace Service
Shield: +DRTAccess ProactiveEngagement <Protection ProtectionGroup
Signer: +ProfilePermission SigningProfile
SimSpaceWeaver: Simulation
StepFunctions: Activity StateMachine StateMachineAlias StateMachineVersion
StorageGateway: +NFSFileShare +SMBFileShare Tape TapePool Volume
SupportApp: AccountAlias +SlackChannelConfiguration +SlackWorkspaceConfiguration
SupportAuthZ: +SupportPermit
Synthetics: Canary Group
SystemsManagerSAP: Application
Textract: Adapter
Timestream: Database InfluxDBBackup InfluxDBCluster InfluxDBInstance ScheduledQuery Table
Transcribe: CallAnalyticsCategory MedicalVocabulary Vocabulary VocabularyFilter
Transfer: +Agreement +Certificate >Connector HostKey +Profile >Server +User +WebApp Workflow
Translate: ParallelData Terminology
UXC: AccountCustomization
VerifiedPermissions: +IdentitySource !Policy ~PolicyStore ~PolicyStoreAlias ~PolicyTemplate
VoiceID: Domain
VpcLattice: AccessLogSubscription !AuthPolicy DomainVerification >Listener +ResourceConfiguration >ResourceGateway
  !ResourcePolicy >Rule Service ServiceNetwork +ServiceNetworkResourceAssociation +ServiceNetworkServiceAssociation
  +ServiceNetworkVpcAssociation TargetGroup
WAF: ~ByteMatchSet ~IPSet ~Rule ~SizeConstraintSet ~SqlInjectionMatchSet ~WebACL ~XssMatchSet
WAFRegional: ~ByteMatchSet ~GeoMatchSet ~IPSet ~RateBasedRule ~RegexPatternSet ~Rule ~SizeConstraintSet
  ~SqlInjectionMatchSet ~WebACL -WebACLAssociation ~XssMatchSet
WAFv2: ~IPSet LoggingConfiguration ~RegexPatternSet ~RuleGroup ~WebACL -WebACLAssociation
WellArchitected: AgentContext AgentGoal AgentOrganizationalProfile AgentProfile !AgentProfilePolicy Lens Profile
  ReviewTemplate Workload
Wickr: Network
Wisdom: AIAgent AIAgentVersion AIGuardrail AIGuardrailVersion AIPrompt AIPromptVersion Assistant >AssistantAssociation
  Content >ContentAssociation KnowledgeBase MessageTemplate MessageTemplateVersion QuickResponse
WorkSpaces: ConnectionAlias Directory +Workspace ~WorkspaceIpGroup WorkspacesPool
WorkSpacesThinClient: Environment
WorkSpacesWeb: ~BrowserSettings ~DataProtectionSettings +IdentityProvider ~IpAccessSettings NetworkSettings >Portal
  SessionLogger ~TrustStore UserAccessLoggingSettings ~UserSettings
WorkspacesInstances: Volume >VolumeAssociation WorkspaceInstance
XRay: Group !ResourcePolicy SamplingRule TransactionSearchConfig`;

const EFFECTS: Readonly<Record<string, AccessEffect>> = {
  '+': 'grants',
  '-': 'guards',
  '~': 'defines',
  '!': 'either',
  '>': 'exposes',
  '<': 'protects',
};

const labelled = new Map<string, AccessEffect | undefined>(
  LABELS.split(/\n(?! )/).flatMap((entry) => {
    const [service, ...names] = entry.split(/:?\s+/);
    return names.map((name) => [`${service}::${name.replace(/^\W/, '')}`, EFFECTS[name.charAt(0)]] as const);
  }),
);

/** Nobody has looked at a type that is not listed, so it may do anything. */
export function accessEffectOf(typeName: string): AccessEffect | undefined {
  const name = typeName.replace(/^\w+::/, '');
  return labelled.has(name) ? labelled.get(name) : 'either';
}
