// The names that are known to say nothing of access. Any other name is not taken as harmless. Model-labelled.
import type { Schema } from '../../resource-types/model.ts';
import { phrases, type Bearing } from './bearing.ts';

/** A name that ends so holds an amount, a time or a label, whatever it is about. */
const MEASURES = phrases(
  `(?:counts?, sizes?, capacity, units?, timeouts?, seconds?, secs?, millis(?:econds?)?, ms, minutes?, mins, hours?, days?, weeks, months?,
  years, percent(?:age)?, ratio, rate, interval, period, duration, delay, frequency, cooldown, window, time, timestamp, date, time ?zone, ttl,
  threshold, weight, length, depth, width, height, bytes, [kmgt]i? ?bs?, mbps, gbps, iops, throughput, concurrency, attempts, retries, quantity,
  amount, price, cost, priority, order, factor, version(?: id| label| name)?, revision, e ?tag, sha, hash, checksum, nonce, format, delimiter,
  separator, encoding, locale, language(?: code)?, title, label, subject, summary, notes?, colou?r, runtimes?, architectures?, family, edition,
  tier, class, zones?(?: name| ids?)?, azs?, suffix, extension, content types?, media types, statistic, operator, severity)$`.replaceAll(
    /,\s+/g,
    '|',
  ),
);

/** These look like a way in or out, and are not. */
const NEAR_MISSES = phrases(
  `^(?:container |instance |db )?port(?: name)?$, ^app protocol$, bucket key, dns (?:support|hostnames|records?|config|properties),
  (?:host|endpoint) (?:instance type|config name), network (?:bandwidth|performance|card), ip (?:prefix|address) count,
  ^character set, ^(?:acm |ssl |regional |server )?certificates?(?: arn| id| name)?$, ^ssl support method$, ^viewer certificate$, default certificate, certificate rotation,
  mount points?, ^s key$, object keys?$, ^alpn, ^deregistration delay, ^stickiness, ^load balancing, cross zone, ^slow start,
  ^routing http enabled$, ^(?:access|connection) logs s (?:enabled|prefix)$, ^dual ?stack, ^ipv? enabled$, logs? exports$, final snapshot, ^geo (?:proximity )?location$, ^reply to, healthcheck, ^source code version$,
  ^evaluate target health$`,
);

/** Where traffic, data or code comes from or goes to. No topic makes one of these harmless. */
const REACH = phrases(
  `ports?, protocols?, hosts?, hostname, dns, domains?, fqdn, cnames?, urls?, uris?, endpoints?, servers?, address(?:es)?, ips?, ipam,
  networks?, networking, vpcs?, vpce, gateways?, routes?, peer(?:ing)?, proxy, tunnel, nat, asn, bgp, links?, webhooks?, remote, buckets?,
  repositor(?:y|ies), registry, locations?, lifecycle config (?:name|arns?),
  launch (?:template|configuration) (?:id|name), snapshot (?:id|identifier|arns?|name), (?:file ?system|volume|instance|catalog) (?:id|arn), devices,
  mount options, system controls, volumes from, read only, capabilities, secrets?, tokens?, keys? (?:id|arn), certificates?, audit\\w*, pgaudit,
  mask\\w*, redact\\w*, pii, sensitive, guardrails?, sandbox, exports?, exportable, cross, organizations?, tenant, plugins?, infile, sqls?`,
);

/** What a property of such a name holds is harmless too, unless a name inside it says otherwise. */
const TOPICS = phrases(
  `(?:auto ?)?scal(?:e|ing|able|er), capacity, throughput, concurren\\w+, provisioned, on demand, spot, warm ?(?:up|pool)?, cold, throttl\\w+,
  quota, ulimits, billing, budgets?, costs?, pricing, price, credits?, market, tenancy, placement, affinity, rebalanc\\w+, spread, taints,
  v? ?cpus?, gpus?, dpus?, memory, mem, maxmemory, swap\\w*, tmpfs, cores?, processor features, accelerat\\w+, hibernat\\w+, performance,
  (?:instance|node|worker|compute|machine|ami|launch|master|package|cluster|deployment|table) types?, (?:instance|resource) requirements,
  instances? (?:groups?|fleets?|distribution), (?:number of|num) \\w+, ^(?:min|max)(?:imum)?, desired, shards?, replicas, multi az, az mode, zonal,
  zone awareness, dedicated master, failover, node (?:groups?|repair|options|config), cluster (?:config|mode), promotion,
  storage, ebs, volumes?, disks?, block device mappings, tierings?, durab\\w+, versioning, lifecycle, retention, retain, expir(?:e|ation),
  time to live, transitions?, archiv(?:e|al|ing), backups?, backtrack, point in time, recovery, (?:final|automated) snapshot, snapshot options,
  (?:deletion|termination|delete|skew) protect\\w+, disable api (?:termination|stop), on (?:delete|deletion|termination), terminat\\w+, shutdown,
  cleanup, object lock, lock configuration, inventory, analytics, maintenance, upgrades?, updates?, apply immediately, off peak, patch\\w*,
  schedul\\w+, cron, calendar, timeouts?, retry, retries, backoff, redrive, dead letter, dlq, on (?:failure|success), restart, heartbeat,
  keep ?alive, idle, drain\\w*, deregistration, stickiness, health\\w*, unhealthy, matcher, rollback, rolling, canary, blue green, circuit breaker,
  deployments?, auto (?:deploy|publish|build), alarms?, alerts?, metrics?, monitor\\w*, insights?, observability, telemetry, trac(?:e|ing), x ?ray,
  sampling, profil(?:er|ing), dashboards?, logs?, logging, awslogs, firelens, notif(?:y|ications?), (?:sns )?topic (?:arn|name), event categories,
  batch(?:ing)?, buffer\\w*, compress\\w*, cach(?:e|ed|ing), dedup\\w+, fifo, parallel\\w*, partition\\w*, shuffle, ordering, starting position,
  (?:key|table) schema, attribute definitions, secondary indexes, columns?, projection, stream (?:mode|view|specification), raw message,
  format conversion, serde, (?:de)?serializer, (?:error output|s key|log file|table|name) prefix, ^prefix$,
  images?(?: id| name)?$, build id, ami, kernel id, runtime, handler, platform, solution stack, engine(?: name| mode)?$, framework, license,
  snap start, working directory, essential, depends on, init process, requires compatibilities, task definition, job definition,
  launch (?:template|configuration), model name, recursive loop, (?:custom )?error (?:responses|document), index document, default root object,
  origin shield, (?:email|sms|verification|invite) message, message (?:template|body), operation name, documentation, propagate tags, copy tags,
  character set, charset, collation, time ?zone, innodb, (?:auto)?vacuum, wal, binlog, checkpoint, slow (?:query|log), stat,
  query (?:time|cache), timing, lower case, dynamic allocation, system type, keyspace events, defrag, lazyfree, fielddata, clause, jit, workers?, threads?, preload libraries, isolation level,
  (?:video|audio|caption|codec|encoder|thumbnail)s?, bitrate, framerate, theme, font, logo, prompts?, ^instruction$, foundation model, temperature, inference config\\w*`,
);

/** A name of its own, or that of a part inside it, unlike that of another resource which it uses. */
const LABELS = phrases(
  `^(?:name|id|sid)$, ^(?:index|attribute|field|column|container|device|variant|rule|action|job|metric|statement|friendly|short) name$`,
);

/** Tuning of a database or a service, whose names would read as access. */
export const TUNING = phrases(
  '^(?:shared (?:buffers|preload libraries)|(?:tx|transaction) isolation|sql mode|max allowed packet|statement timeout)$, ^log (?:\\w+ )*statement$',
);

/**
 * For a name that no word ties to access: `plain` where it is known to be harmless, `pointer` where it leads somewhere, and
 * nothing where it takes after what it is in.
 */
export function harmlessness(words: string, schema: Schema | undefined): Bearing | undefined {
  const isWhole = schema?.type === 'object';
  if (NEAR_MISSES.test(words)) return 'plain';
  if (!isWhole && (MEASURES.test(words) || LABELS.test(words))) return 'plain';
  if (REACH.test(words)) return 'pointer';
  return TOPICS.test(words) || schema?.type === 'integer' || schema?.type === 'number' ? 'plain' : undefined;
}
