// What AppSync demands of values, and of the schema and code inside them.
import { excerpt } from '../../base/text.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import {
  about,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  implies,
  items,
  needs,
  oneOf,
  range,
  spelling,
  warns,
  within,
  type Fact,
} from './forms.ts';
import { attachedTo, having, madeWith } from './links.ts';
import type { Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { is, isOtherThan } from './tests.ts';

const withoutComments = (text: string): string => text.replaceAll(/"""[^]*?"""|"[^"\n]*"|#.*/g, ' ');

/** The fields of each type of a GraphQL schema. */
function typesIn(definition: string): Map<string, string[]> {
  const types = new Map<string, string[]>();
  const text = withoutComments(definition).replaceAll(/\([^()]*\)/g, '');
  for (const [, name = '', body = ''] of text.matchAll(/\btype\s+(\w+)[^{}]{0,500}\{([^{}]*)\}/g))
    types.set(name, [...(types.get(name) ?? []), ...(body.match(/\b\w+(?=\s*:)/g) ?? [])]);
  return types;
}

const SCALARS =
  /^(?:ID|String|Int|Float|Boolean|AWS(?:Date|Time|DateTime|Timestamp|Email|JSON|URL|Phone|IPAddress)|Long|Double|Short|Byte|Char|BigInt(?:eger)?|BigDecimal)$/;

function unknownType(it: Settings, path: string): string | undefined {
  const text = withoutComments(it.text(path)).replaceAll(/@\w+\s*\([^()]*\)|=\s*\{[^{}]*\}/g, '');
  const declared = new Set(
    Array.from(text.matchAll(/\b(?:type|input|enum|interface|union)\s+(\w+)/g), ([, name]) => name),
  );
  const name = Array.from(text.matchAll(/:[\s[]*([A-Z]\w*)/g), ([, one = '']) => one).find(
    (one) => !declared.has(one) && !SCALARS.test(one),
  );
  return name && `${excerpt(name)} is not declared.`;
}

function missingField(it: Settings, self: Located): string | false {
  const [schema, ...others] = having(self, 'AWS::AppSync::GraphQLSchema', 'ApiId', it.value('ApiId')?.text);
  if (!schema || others.length > 0 || !it.of(schema).has('Definition')) return false;
  const [type, field] = [it.text('TypeName'), it.text('FieldName')];
  return (
    !typesIn(it.of(schema).text('Definition')).get(type)?.includes(field) && `It lacks ${excerpt(`${type}.${field}`)}.`
  );
}

const UNSUPPORTED =
  /\b(?:try(?=\s*\{)|throw(?=\s)|async(?=\s+(?:function|\())|await(?=\s)|while(?=\s*\()|class(?=\s+\w+\s*\{))|\+\+/;

function unsupported(it: Settings, path: string): string | undefined {
  const code = spelling(it, path).replaceAll(/\/\*[^]*?\*\/|\/\/.*|'[^'\n]*'|"[^"\n]*"|`[^`]*`/g, ' ');
  const word = UNSUPPORTED.exec(code)?.[0];
  return word && `It has "${word}".`;
}

const AUTHORIZERS = [
  ['AWS_LAMBDA', 'LambdaAuthorizerConfig'],
  ['OPENID_CONNECT', 'OpenIDConnectConfig'],
] as const;
const SOURCES = [
  ['AWS_LAMBDA', 'LambdaConfig'],
  ['AMAZON_DYNAMODB', 'DynamoDBConfig'],
  ['HTTP', 'HttpConfig'],
  ['AMAZON_EVENTBRIDGE', 'EventBridgeConfig'],
  ['AMAZON_OPENSEARCH_SERVICE', 'OpenSearchServiceConfig'],
  ['RELATIONAL_DATABASE', 'RelationalDatabaseConfig'],
] as const;
const configured = (key: string, pairs: readonly (readonly [string, string])[]): Fact[] =>
  pairs.flatMap(([type, config]) =>
    about(config, (it) => !it.has(config) && is(it, key, type), `This ${key} needs it`),
  );

function hasModeTwice(it: Settings): boolean {
  const modes = [
    it.text('AuthenticationType'),
    ...it.known('AdditionalAuthenticationProviders', (one) => one.text('AuthenticationType')),
  ].filter((mode) => /^(?:API_KEY|AWS_)/.test(mode));
  return new Set(modes).size < modes.length;
}

export const APPSYNC_VALUES: Service = {
  agreement: {
    'AWS::AppSync::Resolver': [
      { on: 'FieldName', when: missingField, says: 'A resolver needs its field in the schema.', source: 'reports' },
    ],
    'AWS::AppSync::Resolver AWS::AppSync::FunctionConfiguration': [
      {
        on: 'DataSourceName',
        when: (it, self) =>
          it.text('DataSourceName') !== '' &&
          !!madeWith(self, it, 'ApiId', 'AWS::AppSync::GraphQLApi') &&
          attachedTo(it.target('ApiId'), 'AWS::AppSync::DataSource', 'ApiId')?.every(
            (source) => it.of(source).text('Name') !== it.text('DataSourceName'),
          ),
        says: 'The API has no data source of this name.',
        source: 'reports',
      },
      ...from(
        'reports',
        about(
          'MaxBatchSize',
          (it, on) =>
            it.number(on) > 0 && !is(it.follow('DataSourceName', 'AWS::AppSync::DataSource'), 'Type', 'AWS_LAMBDA'),
          'Only a function of Lambda takes batches',
        ),
        warns(
          about(
            'RequestMappingTemplate',
            (it, on) =>
              ![on, `${on}S3Location`, 'Runtime', 'Code', 'CodeS3Location'].some((key) => it.has(key)) &&
              isOtherThan(it.follow('DataSourceName', 'AWS::AppSync::DataSource'), 'Type', 'AWS_LAMBDA'),
            'Any source but a function of Lambda needs templates or code',
          ),
        ),
      ),
    ],
    'AWS::AppSync::DataSource': [assumedBy('ServiceRoleArn', 'appsync', { isDoubtful: true })],
  },
  inside: {
    'AWS::AppSync::GraphQLApi': [
      ...from(
        'api',
        within(
          ' AdditionalAuthenticationProviders.*',
          configured('AuthenticationType', AUTHORIZERS),
          begins('OpenIDConnectConfig.Issuer', /^https:/, 'It is an https URL'),
        ),
        within(
          'AdditionalAuthenticationProviders.*',
          configured('AuthenticationType', [['AMAZON_COGNITO_USER_POOLS', 'UserPoolConfig']]),
        ),
        about(
          'AdditionalAuthenticationProviders',
          hasModeTwice,
          'Keys, IAM and Lambda can each be used once, the default included',
        ),
        within('UserPoolConfig', needs('DefaultAction AwsRegion')),
        implies('UserPoolConfig.DefaultAction=DENY', '!AdditionalAuthenticationProviders'),
        needs('MergedApiExecutionRoleArn', 'ApiType=MERGED'),
        within('LogConfig', needs('CloudWatchLogsRoleArn FieldLogLevel')),
      ),
    ],
    'AWS::AppSync::GraphQLSchema': [
      ...from(
        'reports',
        exactlyOne('Definition DefinitionS3Location'),
        about(
          'Definition',
          unknownType,
          "A type is declared in the schema, or is one of GraphQL's or AppSync's scalars",
        ),
        about(
          'Definition',
          (it, on) => it.has(on) && !/\bschema\b|\btype\s+Query\b/.test(it.text(on)),
          'A schema needs a type Query',
        ),
      ),
    ],
    'AWS::AppSync::DataSource': [
      ...from(
        'api',
        configured('Type', SOURCES),
        needs('ServiceRoleArn', 'Type=AMAZON_EVENTBRIDGE|AMAZON_OPENSEARCH_SERVICE|RELATIONAL_DATABASE'),
        begins('HttpConfig.Endpoint', /^https?:\/\//, 'It is a URL'),
        within('DynamoDBConfig', implies('DeltaSyncConfig', 'Versioned=true')),
      ),
    ],
    'AWS::AppSync::Resolver AWS::AppSync::FunctionConfiguration': [
      ...from(
        'api',
        needs('Runtime', 'Code'),
        needs('Runtime', 'CodeS3Location'),
        exactlyOne('Code CodeS3Location', 'Runtime'),
        excludes('RequestMappingTemplate ResponseMappingTemplate', 'Runtime'),
        oneOf('Runtime.RuntimeVersion', '1.0.0'),
        about('Code', unsupported, "AppSync's JavaScript has no try, throw, async, while, class or ++"),
        about(
          'Code',
          (it, on) => it.has(on) && !['request', 'response'].every((name) => it.text(on).includes(name)),
          'The code exports the functions request and response',
        ),
        within('SyncConfig', needs('LambdaConflictHandlerConfig', 'ConflictHandler=LAMBDA')),
      ),
    ],
    'AWS::AppSync::Resolver': [
      ...from(
        'api',
        excludes('DataSourceName', 'Kind=PIPELINE'),
        excludes('PipelineConfig', 'Kind=UNIT|'),
        items('PipelineConfig.Functions', 0, 10),
        range('CachingConfig.Ttl', 1, 3600),
      ),
    ],
    'AWS::AppSync::FunctionConfiguration': [
      ...from(
        'api',
        needs('FunctionVersion', 'RequestMappingTemplate & !Runtime'),
        oneOf('FunctionVersion', '2018-05-29'),
      ),
    ],
    'AWS::AppSync::ApiCache': [...from('api', range('Ttl', 1, 3600))],
    'AWS::AppSync::ApiKey': [
      ...from(
        'api',
        about(
          'Expires',
          (it, on) => it.number(on) > 0 && (it.number(on) < 1e9 || it.number(on) > 1e10),
          'It is a date in seconds since 1970, at most a year ahead',
        ),
      ),
    ],
    'AWS::AppSync::DomainName': [
      ...from('api', avoids('CertificateArn', /^arn:aws:acm:(?!us-east-1:|a:)/, 'It takes a certificate of us-east-1')),
    ],
  },
};
