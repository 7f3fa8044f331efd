// OpenSearch domains, under both of their type names.
import { interrupts, modifies, refuses, replaces, takesSteps } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import type { Settings } from '../../query/settings.ts';
import { comesOrGoes, goes, goesBack, switchesOff, versionIn } from './predicates.ts';

const isOpenSearch = (settings: Settings, path: string): boolean => settings.text(path).startsWith('OpenSearch');

/** OpenSearch 1 follows Elasticsearch 7. */
const generationOf = (settings: Settings, path: string): number =>
  (versionIn(settings, path)[0] ?? NaN) + (isOpenSearch(settings, path) ? 7 : 0);

const domain = (version: string): Rule[] => [
  replaces(
    version,
    'reference',
    'Another version makes a new, empty domain. To upgrade in place, set UpdatePolicy.EnableVersionUpgrade to true.',
    ({ policy }) => !policy.isOn('EnableVersionUpgrade'),
  ),
  refuses(
    version,
    'service',
    'A domain cannot go back to an older version. Make a new domain, and restore a snapshot into it.',
    (update) =>
      isOpenSearch(update.was, version) === isOpenSearch(update.is, version)
        ? goesBack(update, version)
        : generationOf(update.is, version) < generationOf(update.was, version),
  ),
  // Elasticsearch 6.8 is the one version that may skip a generation, to OpenSearch 1.
  takesSteps(
    version,
    'service',
    'An upgrade cannot skip a major version. Deploy one at a time.',
    ({ was, is }) =>
      generationOf(is, version) - generationOf(was, version) > (was.text(version).endsWith('6.8') ? 2 : 1),
  ),
  modifies(version, 'reference', 'EnableVersionUpgrade upgrades the domain in place.'),
  replaces(
    'VPCOptions',
    'reference',
    'A domain cannot move into or out of a VPC, so a new, empty one is made.',
    comesOrGoes,
  ),
  replaces(
    'EncryptionAtRestOptions',
    'reference',
    'Once the template has set encryption at rest, a change to it makes a new, empty domain.',
    ({ was }, on) => was.has(on),
  ),
  modifies('EncryptionAtRestOptions', 'reference', 'Encryption is added in place.'),
  replaces(
    'AdvancedSecurityOptions',
    'service',
    'Fine-grained access control cannot be switched off, so a new, empty domain is made.',
    (update) => switchesOff(update, 'AdvancedSecurityOptions.Enabled'),
  ),
  interrupts(
    'AdvancedSecurityOptions.Enabled',
    'service',
    'The domain stays, and moves to new nodes on which clients must sign in.',
  ),
  refuses(
    'NodeToNodeEncryptionOptions',
    'service',
    'Encryption between nodes cannot be switched off. Leave it on, or make a new domain under a new logical id.',
    (update) => switchesOff(update, 'NodeToNodeEncryptionOptions.Enabled'),
  ),
];

export const SEARCH_RULES: Rules = {
  'AWS::OpenSearchService::Domain': [
    ...domain('EngineVersion'),
    refuses(
      'IPAddressType',
      'reference',
      'A dual-stack domain cannot go back to IPv4. Leave it, or make a new domain under a new logical id.',
      goes('dualstack>ipv4'),
    ),
  ],
  'AWS::Elasticsearch::Domain': domain('ElasticsearchVersion'),
};
