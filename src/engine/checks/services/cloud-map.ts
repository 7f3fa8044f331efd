import type { Settings } from '../../query/settings.ts';
import { about, atLeastOne, excludes, from, range, unique, within } from './forms.ts';
import type { Service } from './model.ts';
import { count, is, texts } from './tests.ts';

const RECORDS = 'DnsConfig.DnsRecords';
const hasCname = (it: Settings): boolean => texts(it, RECORDS, 'Type').includes('CNAME');
const namespaceOf = (it: Settings): string | undefined =>
  (it.target('NamespaceId') ?? it.target('DnsConfig.NamespaceId'))?.type.split('::')[2];

export const CLOUD_MAP: Service = {
  agreement: {
    'AWS::ServiceDiscovery::Service': [
      ...from(
        'api',
        about(
          'HealthCheckConfig',
          (it, on) => it.has(on) && namespaceOf(it) === 'PrivateDnsNamespace',
          'A private namespace takes only a HealthCheckCustomConfig',
        ),
        about(
          'DnsConfig',
          (it, on) => it.has(on) && namespaceOf(it) === 'HttpNamespace',
          'An HTTP namespace has no DNS records',
        ),
      ),
    ],
  },
  inside: {
    'AWS::ServiceDiscovery::Service': [
      ...from(
        'api',
        atLeastOne('NamespaceId DnsConfig.NamespaceId'),
        excludes('DnsConfig', 'Type=HTTP'),
        unique(RECORDS, 'Type'),

        about(
          RECORDS,
          (it) =>
            hasCname(it) &&
            (count(it, RECORDS) > 1 || !is(it, 'DnsConfig.RoutingPolicy', 'WEIGHTED') || it.has('HealthCheckConfig')),
          'A CNAME stands alone, with the RoutingPolicy WEIGHTED and without a health check',
        ),
        within('HealthCheckConfig', excludes('ResourcePath', 'Type=TCP')),
        range('HealthCheckConfig.FailureThreshold HealthCheckCustomConfig.FailureThreshold', 1, 10),
      ),
    ],
  },
};
