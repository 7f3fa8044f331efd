import { wordsOf } from '../engine/resource-types/words.ts';

/** The words of the names that were labelled harmless. Model-labelled. Add one only after reading the properties that have it. */
const WORDS = `
a aaaa aac ab abandon abort above absent absolute ac accelerate accelerated acceleration accelerator accelerators
accent accept access accessibility accuracy acknowledgment acl acm acquisition across action actions activated
activation activations active actor actuators acu ad adapter adaptive add additional additive addon address addresses
adg adjustment adjustments adm ads advanced afd affinity after age agent agentcore aggregate aggregation aggregator
agree ahead ai air airflow akamai alarm alarms alert alerts algo algorithm alias aliases alignment all allocated
allocation allow allowed alpn alternate alternative always amazon amd ami amount analysis analytics analyzer ancillary
and android annotation annotations anomaly answer any api apns apos app append application apply approach approval
approved approximate appstream aq arc architecture architectures archive archived archiving area args arguments arib
arn arns array artifact artifacts as asg asgs asm aspect assemble assessment asset assignment assignments assisted
associated association assume async at atlas atmos attached attachment attachments attainment attempt attempts
attenuation attribute attributes audience audio audit aurora authentication authorization authorizer auto automated
automatic automatically autonomous autoprovision autoscaler autoscaling av avail availability available avails await
aware awareness aws awsvpc axis az azure b back backend background backlog backtrack backup backups bad baidu bake
balance balanced balancer balancers bandwidth bare base based baseline basic batch batching bcp bedrock before begin
behavior behaviors berkshelf between bias bid billing binary birth bisect bit bitrate bits bitstream black blackout
blank blanking block blockers blocking blocks bloom blue blueprint body boolean boost boot bootstrap bootstrapped
border borrow bot bound boundaries boundary bounding box bps br branch branches brand breach breaker breakpoint bridge
broker brotli browser bs btn bucket buckets budget buf buffer buffering build bundle burn burnin burst burstable bus
business button buttons bv by byol bytes c ca cache cached caching cadence calculated calculation calculator calendar
call caller calls canary canvas capabilities capability capacity caption captions capture card carrier case catalog
categorical categories category cbet cc cdc cdn cell center cert certificate certificates change changeable channel
channels character characteristics charge charset chat chatbot check checkpoint checkpointing checkpoints checks
checksum chunk cidr cidrip circuit city clarify class classes classic classification classifications classifier
classifiers clean cleanup clear client clip cll clock clone closed cloud cloudwatch cluster clustering clusters cmaf
cn code codec codes coding cold collection color colors column columns combine command commands comment commit comp
comparative comparator comparison compatibilities compatible complete completion compliance component components
composite compress compression computation compute concurrencies concurrency concurrent condition conditional
conditions conf confidence config configs configuration configurations configured conflict conflicts conformance
connect connected connection connections connectivity connector connectors consecutive consistency consolidation
constant constituents constraint constraints consumable consumer consumption contact contactflow contacts container
containers contains content context contextual continent continuous contrast contributor control controller controls
conversation conversion convert cookie cookies cool cooldown cooling coordinates coordinator copy copyright core cores
correction corrections cost count counting country county cpu cpus crawl crawler crc create created creation creator
credit credits criteria criterion critical criticality cron crop cross csid csv currency current custom customer
customized cut cutoff cw cwe cycle d daemon dag daily danger dark dash dashboard dashboards data database databases
datapoints dataset datastore datatype date day days db dc de deactivation dead deblocking debug decay decimal decode
decoration decryption dedicated dedupe deduplication deep default defaults defer defined definer definition
definitions delay delete deletion delimiter delivery delta demand denominator dependencies dependency depends deploy
deployed deployment deployments deprecation depth deregister deregistration description descriptions descriptor
descriptors deserializer desired desiredv dest destination destinations detail detailed details detect detecting
detection detector dev device devices diagnostic dialect dialing dialnorm dialog dict dictionary difference digest
digit digits dimension dimensional dimensions dir direct directory disable disabled disambiguation disassociation
disaster disconnect discontinuity disk disks display distance distribution distributor diversity dl dlq dns docker
docs document documentation documents dolby dollar domain domains dots double down downlink download downmix dpu dpus
dr drain drained draining drc drill drive driver drives dry dump durability durable duration duty dvb dynamic dynamo e
eac early ebif ebp ebs ebu ec ecm ecpu ecr ecs edit edition edns ef effect effective efficiency efs egress einvoice
eirp ejection eks elastic elasticsearch elb element elicit eligibility email embedded embedding emit empty en ena
enable enabled enclave enclaves encoder encoding encryption end endpoint endpoints ends engagement engine enhanced
enrichment entities entity entries entropy entry entrypoint env environment environments ephemeral episodic epoch eq
equal equals error errors es esam essential established estimated etcd etv evaluate evaluating evaluation evaluator
event events every ex exact examples excess exclude excluded exclusion exclusions exclusive execute executed execution
executions executive executor existing exists exit expanded expected experience experiment expiration expire expired
expires expiry explainability explainer explanations export exporter exports exposure expression extend extended
extension external extra extract extraction f face factor factors factory failover failure failures fairshare fall
fallback false falsey families family fargate favorite feature featured features fec feed feedback feeds field fields
fifo file filecache files filesystem fill filler filter filtering filters final finding findings firehose firelens
firmware first fit fixed flag fleet fleets flexible flicker flow flywheel fmp fmt folder font for force foreground
form format formation formats formatting forward forwarded foundation fr fraction fragment frame framerate frames
framework free freq freqs frequency freshness friday friendly from front frozen fsx fulfillment full function
functional functions g gain game gap gapped gateway gb gbps gc gcm general generate generated generation generations
generative generator geo gi gib gid git github gitlab global glue goal goals good google gop gpu gpus grace gradient
grafana granularity graph graphics greater green grid grok group grouping groups growth grpc gs gt gte guardian
guardrail guidance gw gzip h ha hadoop hana hanadb hanasid hand handler handling hard harness hash hdr header headers
health healthy heartbeat hec height hibernate hibernation hidden high hint hints historical hits hive hlg hls hoc hold
holder holdout hook hooks horizontal host hosted hostname hostnames hosts hour hours hover hq html http hub hudi human
i ia iceberg icmp icon id identification identifier identifiers identify identity idle ids ignore ignored ii image
images imbalance immediately impact impaired impairment import importance imported improvement in inactivity incident
include included inclusion inclusive incomplete increase increment index indexes indexing individual inf inference
influx info infrastructure ingest ingestion ingress init initial initialization initiated initiation inline input
inputs insensitive insert insertion inserts insight insights install installation instance instances instruction
instructions insufficient int integer integration intelligent intent intents interaction interactive interchange
interface interfaces intermediate internet interpreted interpreter interrupt interruption interval inventory invert
investigate invocation invocations invoke io iops ios iot ip ipam ipv irdeto is issue it item items iterations iv ja
jam jdbc jitter job jobs journey jp js json k kafka kb kbps keep keepalive kernel key keys keyspace keyword keywords
ki kind kinesis klv kms knn knowledge ko kpu kr kube kubernetes label labeling labels lag lambda lambdas language
languages large last latency latest latitude launch launches layer layers layout lb lbs lead lease left legend length
lens less letter level levels lfe library license life lifecycle lifetime light like limit limiter limits line linear
link links linux list listener listing live lkfs llm lni lo load local locale locales location locations lock locked
locking log logging logical logically logit logo logon logs long longitude look lookahead lookout loop loss low lower
lowest lt lte lustre m mac machine magnetic magnitude main maintenance major maker malware managed management manager
manifest manual manufacturers map mapping mappings marker markers market mask master match matcher matching math max
maximization maximum maxv mb mbps mcu measure mebibytes media mediapackage medium mega memory menu merge mesh message
messages meta metadata metal metering method methods metric metrics mi mibps migration millis millisecond milliseconds
mime min minimum minor mins minute minutes minv missing mix mixed ml mlflow modality mode model models modes
modifications modified modifier module monday mongo monitor monitored monitoring monitors month monthly months motion
mount mounts move mp mpeg mq mqtt ms msec msk mtu multi multipart multiple multiplex multiplier mv n naes nal name
names namespace namespaces naming nanos nat native natural navbar navigation nchar ndi nearest needed negate negative
neptune neq nested net netbios netmask network networking never new next nielsen nit nitro nlu no node nodegroup nodes
non nonce noncurrent none normalization normalized not note notebook notes notification notifications notified notify
now null num number numbers numerator numeric numerical nw object objective objects observability occurrence ocr ocsf
ocu odb of off offset ok omit on one online only ontap opacity open opensearch operating operation operations operator
ops opt opted optimal optimization optimized option optional options opts or oracle orc orchestration order ordering
org organization origin original origination orphan os ota out outcome outdated outline outpost output outputs over
overall overlap overlay overridable override overrides overview overwrite p pack package packages packaging packet
padding page pages pair pairs palette par parallel parallelism parallelization param parameter parameters params
parent parquet parser parsing part partial participant partition partitioned partitioning partitions party pass
passthrough pat patch patches patching path paths pattern patterns pause payload pays pcm pcr pct peak peering pending
per percent percentage percentile perceptual performance period periodic periods permissions persist persistence
persistent persona personalization pes phase picture pictures pid pids pii pinecone ping pipeline pit placement plain
plan plane platform play player playlist playlists plugins plus pmt pod point points pois policies policy poll poller
pollers poly pool pools port portal ports position positive post postal pre precision predefined predicate predictive
predictor preempt preference preferred prefetch prefix prefixes premises premix prepare prepared preprocessor preroll
presentation preserve preset presigned price pricing primary priority private probability process processes processing
processor processors prod product production profile profiling program progress project projection prometheus promote
promotion prompt prompts propagate propagated propagation properties property protected protection protocol provided
provider providers province provision provisioned provisioning proximity proxy pseudo psnr pt public publish
publishing pull pullup purge push put q qa ql qos qp qsp qualifier quality quantity quantization queries query queue
queued queues queuing quick quiet quota quote qvbr ra rabbit radius raid ram ramdisk range ranges rank rate rating
ratio raw ray rds read readiness ready real realtime reason reasons reassignment rebalance rebalancing rec recall
receive recent recipient recipients recognition recognizer recommendation recommender reconnect record recording
records recovery recrawl rectangle recurrence recursive redaction redirect redrive redshift reduction redundancy
redundant ref reference references referrer reflection reformulation refresh reg regex region regional regions
registries registry regular rejected related relational relative relay release remembered remix remote remove
rendering rendition rep repair repaired repeat repetition replace replacement replay replica replicas replicate
replication replicator reply report reporting reports repository representations reputation req request requester
requests require required requirement requirements requires reranked rescore reservation reservations reserved
reservoir reset resiliency resize resolution resolve resolved resolver resource resources respond response responses
rest restart restorable restore result results resume retain retained retention retries retrieval retrieved retry
return reuse review revision rf right ring rist rni ro role roles rollback rolling rollover root rotate rotation route
router routes routing row rows rpo rt rtmp rto rtp rule rules ruleset rum run runs runtime runtimes rx s sage salt
sample samples sampling sandbox sapsid saturday scalable scale scaler scaling scan scanned scanner scene schedule
scheduled scheduler schedulers schedules scheduling schema scope scopes score scoring scraper screenshot screenshots
script scte sdk sdp sdps sdt search sec second secondary seconds secret secrets security seed segment segmentation
segments select selected selection selections selector selectors self semantic send sender sending sensitive
sensitivity sensors sentiment separator sequence sequences ser serializer series server serverless servers service
services session sessions set sets setting settings sev severity sha shadow shap shape shard shards share shared
sharpening sharpness sheet shield shift shingle short show shutdown sid sig signal signaling signature silence silent
simple single sink site size sizing skew skip sla slate sli slices slot slots slurm small smart smooth smoothing smpte
sms snap snapmirror snapshot snapshots snp sns soa soft softness software solution sort source sources space spark
sparse spatial spdx speaker spec specifed specification specifications specified speech speed spice spikes splice
split splits spot spread sql sqls sqs srd srt ssl ssm ssml stability stabilization stabilize stack stage stages
staging standard standby start starter starting startover starts startup stat state statement statements static
station statistic statistics statmux status step stepaside steps stereo stickiness stop stopped stopping storage store
strategies strategy stream streaming streams strength stride string strings stripe structure structured studio style
sub subdirectory subdivision subgop subject submission subnet subnets subscribe subscribers subscription substitutions
subtitle succeeded success suffix suggested suite summarization summary sunday supplemental support supported suppress
suppressed suppression suppressor surround suspend suspended swap swappiness switch switchover sx symbol sync
synchronization synonyms syntax system t table tables tag tagging tags taints taking tape target targets task tasks
tcp tdt team telemetries telemetry teletext temperature template templated templates temporal tenancy tenant term
terminal terminate terminated termination terminator terms test testing text than the theme thing things third threads
threshold thresholds throttle throttling through throughput thumbnail thursday tier tiered tiering tierings tiers tile
time timecode timed timeline timeout timeouts timer timestamp timestream timezone timing title tmpfs to token tokens
tolerance tone tooltip top topic topics total tps trace tracing track tracker tracking tracks tradeoff traffic trail
training transaction transcribe transcript transfer transform transformations transformed transformer transforms
transit transition transitions transport traversal treat treatment treeblock trial trigger triggers trim trimming
truncate truthy ts tt ttl ttml tuesday tumbling tuning turns tw two type types typography u udp ui uid ul ulimits
unavailable undefined underscores ungraceful unhealthy unique unit units unlimited unlock unmanagedv unreferenced
until up update updated updates upgrade upid uplink upload uploaded upper uri url urls us usage use used user userdata
users utc utilization v valid validate validation value values variable variables variant variants variations vast
vault vaults vbr vcf vcpu vcpus vdm vector vectors vendor verbose verdict verification version versioning versions
viable video view viewer virtual virtualization visibility vision visual vlan vnic vocabulary vod voice volume volumes
vpc vpce vsan vulnerability wait wal wan warm warmup warning watch watermark watermarker watermarking watermarks wav
way weaver web webdav webserver webservers webvtt wednesday week weekday weekly weeks weight weighted weighting
weights welcome width window windows wireless wise with witnesses work worker workers workflow workgroup working
workload workspace write writer writes x xml xray y years zero zfs zh zip zonal zone zones zs`;

const known = new Set(WORDS.split(/\s+/));

/** A name with any other word is new, and no topic, ending or kind of value makes it harmless. */
export const isKnownName = (name: string): boolean =>
  wordsOf(name)
    .split(' ')
    .every((word) => known.has(word));
