// Updates that try the rules in ../search.ts.
import { change, type Case, type Cases } from './case.ts';

const UPGRADING = 'EnableVersionUpgrade: true';

const domain = (version: string): Case[] => [
  change('replace', version, 'OpenSearch_2.9', 'OpenSearch_2.11'),
  change('modify', version, 'OpenSearch_2.9', 'OpenSearch_2.11', '', UPGRADING),
  change('modify', version, 'Elasticsearch_7.10', 'OpenSearch_1.3', '', UPGRADING),
  change('modify', version, 'Elasticsearch_6.8', 'OpenSearch_1.3', '', UPGRADING),
  change('refused', version, 'Elasticsearch_7.10', 'OpenSearch_2.3', '', UPGRADING),
  change('refused', version, 'OpenSearch_2.11', 'OpenSearch_2.9', '', UPGRADING),
  change('refused', version, 'OpenSearch_1.3', 'Elasticsearch_7.10', '', UPGRADING),
  change('replace', 'VPCOptions.SubnetIds', '[a]', '-'),
  change('modify', 'EncryptionAtRestOptions.Enabled', '-', 'true'),
  change('replace', 'EncryptionAtRestOptions.KmsKeyId', 'a', 'b'),
  change('replace', 'AdvancedSecurityOptions.Enabled', 'true', 'false'),
  change('interrupt', 'AdvancedSecurityOptions.Enabled', 'false', 'true'),
  change('refused', 'NodeToNodeEncryptionOptions.Enabled', 'true', 'false'),
  change('modify', 'EBSOptions.VolumeSize', '10', '20'),
];

export const SEARCH_CASES: Cases = {
  'OpenSearchService::Domain': [
    ...domain('EngineVersion'),
    change('interrupt', 'VPCOptions.SubnetIds', '[a]', '[b]'),
    change('modify', 'NodeToNodeEncryptionOptions.Enabled', 'false', 'true'),
    change('refused', 'IPAddressType', 'dualstack', 'ipv4'),
    change('modify', 'IPAddressType', 'ipv4', 'dualstack'),
  ],
  'Elasticsearch::Domain': [
    ...domain('ElasticsearchVersion'),
    change('modify', 'VPCOptions.SubnetIds', '[a]', '[b]'),
    change('interrupt', 'NodeToNodeEncryptionOptions.Enabled', 'false', 'true'),
  ],
};
