// What API Gateway demands of values, beyond their schemas.
import { excerpt } from '../../base/text.ts';
import type { JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { inDocument, isPlain, json, listOf, mapOf, mapsIn } from './documents.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  excludes,
  from,
  implies,
  inRegion,
  items,
  matches,
  needs,
  oneOf,
  range,
  spelling,
  together,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import { namedIn } from './links.ts';
import type { Service } from './model.ts';
import { is, isOtherThan, some, texts } from './tests.ts';

const VERBS = 'GET POST PUT PATCH DELETE HEAD OPTIONS ANY';

const keyed = (names: string, form: RegExp, says: string, where = ''): Fact[] =>
  about(
    names,
    (it, on) => {
      const key = it.keys(on).find((one) => !form.test(one));
      return key && `${excerpt(key)} does not fit.`;
    },
    says,
    where,
  );

const staysEmpty = (names: string): Fact[] => about(names, (it, on) => it.keys(on).length > 0, 'It cannot be set');

const accessLog = (key: string): Fact[] =>
  within(
    key,
    about(
      'Format',
      (it, on) =>
        it.has(on) && it.value(on)?.holes.length === 0 && !/\$context\.(?:extendedR|r)equestId/.test(spelling(it, on)),
      'It has to hold $context.requestId or $context.extendedRequestId',
    ),
    avoids('Format', /\n./, 'It has to be one line'),
    about(
      'DestinationArn',
      (it, on) => it.target(on)?.type === 'AWS::S3::Bucket' || /^arn:[^:]*:s3:/.test(spelling(it, on)),
      'Access logs cannot go to a bucket',
    ),
  );

const variables = (on: string): Fact[] => [
  ...keyed(on, /^\w+$/, 'A name has only letters, digits and underscores'),
  ...within(`${on}.*`, avoids('', /[^\w.~:/?#&=, -]/, 'A value has only letters, digits and -._~:/?#&=,')),
];

const REST_STAGE: Fact[] = [
  ...accessLog('AccessLogSetting'),
  // A REST API takes half of the setting, and logs nothing.
  ...warns(within('AccessLogSetting', together('DestinationArn Format'))),
  ...variables('Variables'),
  ...oneOf('CacheClusterSize', '0.5 1.6 6.1 13.5 28.4 58.2 118 237'),
  ...range('CanarySetting.PercentTraffic', 0, 100),
  ...within(
    'MethodSettings.*',
    range('CacheTtlInSeconds', 0, 3600),
    oneOf('HttpMethod', `${VERBS} *`),
    oneOf('LoggingLevel', 'OFF ERROR INFO'),
    about(
      'HttpMethod',
      (it, on) => is(it, 'ResourcePath', '/*') && isOtherThan(it, on, '*'),
      'Settings for every path are for every method too, which is *',
    ),
  ),
];

const INVOCATION = /^arn:[^:]*:apigateway:/;
const invokes = (on: string): Fact[] =>
  about(
    on,
    (it) =>
      (it.target(on)?.type.startsWith('AWS::Lambda::') ?? false) ||
      (spelling(it, on).startsWith('arn:') && !INVOCATION.test(spelling(it, on))),
    'It takes an ARN of API Gateway: arn:aws:apigateway:REGION:lambda:path/2015-03-31/functions/ARN/invocations',
  );

const DOMAIN = avoids('DomainName', /[A-Z/:]/, 'It is a host in small letters');

/** The facts hold where the API that `ApiId` names speaks this protocol. */
const speaking = (protocol: 'HTTP' | 'WEBSOCKET', ...facts: (Fact | Fact[])[]): Fact[] =>
  facts.flat().map((fact) => ({
    ...fact,
    when: (it, self) =>
      fact.when(it, self) && is(it.of(self).follow('ApiId', 'AWS::ApiGatewayV2::Api'), 'ProtocolType', protocol),
    says: fact.says.replace(/\.$/, ` in ${protocol === 'HTTP' ? 'an HTTP' : 'a WebSocket'} API.`),
  }));

function isPattern(text: string): boolean {
  // Java's expressions are richer than JavaScript's, so only a fault of both counts.
  return !/^[*+?]/.test(text) && (/[\\[]/.test(text) || text.split('(').length === text.split(')').length);
}

/** A greedy variable may stand beside a plain one. */
function hasTwoVariables(it: Settings, path: string): boolean {
  const starts = it
    .keys(path)
    .flatMap((route) =>
      Array.from(route.matchAll(/\{[^}+]*\}/g), (part) => route.slice(0, part.index + part[0].length)),
    );
  return new Set(starts).size > new Set(starts.map((start) => start.replace(/\{[^}]*\}$/, ''))).size;
}

const OPERATIONS =
  'Body.paths.*.get Body.paths.*.post Body.paths.*.put Body.paths.*.patch Body.paths.*.delete Body.paths.*.options Body.paths.*.x-amazon-apigateway-any-method';

/** Each part of a path, as a resource's `PathPart` has it. */
const PATH = /^(?:x-|\/$|(?:\/(?:[\w.:,$-]+|\{[\w.:-]+\}|\{[\w.:-]+\+\}$))+\/?$)/;

function undeclaredHeader(it: Settings, path: string): string | undefined {
  const headers = it.keys(path).flatMap((key) => {
    const response = it.at(path).entry(key);
    const declared = it.at('responses').entry(response.text('statusCode'));
    return declared.has('$ref') || !response.has('statusCode')
      ? []
      : response
          .keys('responseParameters')
          .map((name) => name.replace('method.response.header.', ''))
          .filter((name) => !declared.keys('headers').includes(name));
  });
  return headers[0] && `${excerpt(headers[0])} is not declared.`;
}

const hasOddType = (schema: JsonObject): boolean =>
  (isPlain(schema['type']) && !/^(?:object|array|string|number|integer|boolean|null)$/.test(schema['type'])) ||
  mapsIn([...Object.values(mapOf(schema['properties'])), ...listOf(schema['items'])]).some(hasOddType);

export const API_GATEWAY_VALUES: Service = {
  agreement: {
    'AWS::ApiGatewayV2::Integration': [
      ...from(
        'api',
        speaking(
          'HTTP',
          warns(excludes('TemplateSelectionExpression ContentHandlingStrategy'), staysEmpty('RequestTemplates')),
          keyed(
            'RequestParameters',
            /^(?:append|overwrite|remove):(?:(?:header|querystring)\..+|path)$/,
            'A key has a form such as overwrite:header.NAME',
            '!IntegrationSubtype',
          ),
          about(
            'IntegrationUri',
            (it, on) =>
              /^https?:/.test(spelling(it, on)) || /::(?:LoadBalancer|TargetGroup)$/.test(it.target(on)?.type ?? ''),
            'It takes the ARN of a listener or of a Cloud Map service',
            'ConnectionType=VPC_LINK',
          ),
        ),
        speaking(
          'WEBSOCKET',
          oneOf('PayloadFormatVersion', '1.0'),
          range('TimeoutInMillis', 0, 29_000),
          invokes('IntegrationUri'),
        ),
      ),
    ],
    'AWS::ApiGatewayV2::Route': [
      ...from(
        'api',
        speaking(
          'HTTP',
          implies('ApiKeyRequired', 'ApiKeyRequired=false'),
          warns(excludes('RouteResponseSelectionExpression'), staysEmpty('RequestModels')),
        ),
        speaking('WEBSOCKET', oneOf('AuthorizationType', 'NONE AWS_IAM CUSTOM')),
      ),
      ...from('reports', {
        on: 'RouteKey',
        when(it, self) {
          const [integration] = namedIn(self, it, 'Target', 'AWS::ApiGatewayV2::Integration');
          const uri =
            integration && is(it.of(integration), 'IntegrationType', 'HTTP_PROXY')
              ? spelling(it.of(integration), 'IntegrationUri')
              : '';
          const name = Array.from(uri.matchAll(/(?<!\$)\{(\w+)\}/g), ([, one = '']) => one).find(
            (one) => !it.text('RouteKey').replaceAll('+}', '}').includes(`{${one}}`),
          );
          return name && `It lacks {${excerpt(name)}}.`;
        },
        says: "Each variable of the integration's URL has to be in the route's path.",
      }),
    ],
    'AWS::ApiGatewayV2::Authorizer': [
      ...from(
        'api',
        speaking(
          'HTTP',
          matches('IdentitySource.*', /^\$/, 'A source has a form such as $request.header.Authorization'),
        ),
        speaking(
          'WEBSOCKET',
          oneOf('AuthorizerType', 'REQUEST'),
          excludes('AuthorizerPayloadFormatVersion'),
          matches(
            'IdentitySource.*',
            /^(?:route\.request|context|stageVariables)\./,
            'A source has a form such as route.request.header.Authorization',
          ),
        ),
      ),
    ],
    'AWS::ApiGatewayV2::Stage': [
      ...from(
        'reports',
        speaking(
          'HTTP',
          within(
            'DefaultRouteSettings RouteSettings.*',
            oneOf('LoggingLevel', 'OFF'),
            warns(oneOf('DataTraceEnabled', 'false')),
          ),
        ),
      ),
      ...from('reports', speaking('WEBSOCKET', warns(avoids('StageName', /^\$default$/, 'There is no default stage')))),
    ],
    'AWS::ApiGatewayV2::IntegrationResponse AWS::ApiGatewayV2::RouteResponse AWS::ApiGatewayV2::Model': [
      ...from('api', speaking('HTTP', { on: 'ApiId', when: () => true, says: 'There is no such part.' })),
    ],
  },
  inside: {
    'AWS::ApiGateway::RestApi AWS::ApiGateway::DomainName': [
      ...from('api', within('EndpointConfiguration', items('Types', 0, 1), oneOf('Types.*', 'EDGE REGIONAL PRIVATE'))),
    ],
    'AWS::ApiGateway::RestApi': [
      ...from(
        'api',
        range('MinimumCompressionSize', 0, 10_485_760),
        within(
          'EndpointConfiguration',
          excludes('VpcEndpointIds', 'Types!~PRIVATE'),
          implies('IpAddressType=ipv4', 'Types!~PRIVATE'),
        ),
        atMostOne('Body BodyS3Location'),
        about('Body.paths', hasTwoVariables, 'Under one parent, the paths can have only one name for their variable'),
        within(
          OPERATIONS,
          within('x-amazon-apigateway-integration', needs('httpMethod uri', 'type=aws|aws_proxy|http|http_proxy')),
        ),
      ),
      ...from(
        'reports',
        keyed(
          'Body.paths',
          PATH,
          'A path starts with a slash, each part has only letters, digits and . _ - : , $ or is one variable, and {proxy+} comes last',
        ),
        within(
          OPERATIONS,
          about(
            'x-amazon-apigateway-integration.responses',
            undeclaredHeader,
            "A header has to be in the operation's response of the same status",
          ),
          about(
            'x-amazon-apigateway-integration.credentials',
            (it, on) =>
              it.value(on)?.text.endsWith(':iam::*:user/*') &&
              !it.has('security') &&
              !it.has('x-amazon-apigateway-auth'),
            "The caller's credentials are passed on only with the authorization AWS_IAM",
            '!/Body.security',
          ),
          within(
            'x-amazon-apigateway-integration',
            invokes('uri'),
            begins('uri', /^https?:\/\//, 'It is a URL', 'type=http|http_proxy'),
          ),
        ),
      ),
    ],
    'AWS::ApiGateway::Resource': [
      ...from(
        'reports',
        avoids(
          'PathPart',
          /^(?!\{[\w.:-]+\+?\}$)(?!.*\/).*[^\w.:,$-]/,
          'It has only letters, digits and . _ - : , $, or is one variable such as {id} or {proxy+}',
        ),
      ),
    ],
    'AWS::ApiGateway::Method': [
      ...from(
        'reports',
        oneOf('HttpMethod', VERBS),
        excludes('AuthorizationScopes', 'AuthorizationType!=COGNITO_USER_POOLS'),
        keyed(
          'RequestParameters',
          /^method\.request\.(?:multivalue)?(?:path|querystring|header)\../,
          'A key has the form method.request.querystring.NAME, or the same with path or header',
        ),
        unique('MethodResponses', 'StatusCode'),
        within(
          'MethodResponses.*',
          keyed('ResponseParameters', /^method\.response\.header\../, 'A key has the form method.response.header.NAME'),
        ),
        about(
          'Integration.CacheKeyParameters',
          (it, on) =>
            some(
              it,
              on,
              (one) => one.text('').startsWith('method.') && !it.keys('RequestParameters').includes(one.text('')),
            ),
          "A key of the cache has to be in the method's RequestParameters",
        ),
        within(
          'Integration',
          begins('Uri', /^https?:\/\//, 'It is a URL', 'Type=HTTP|HTTP_PROXY'),
          begins(
            'Uri',
            /^arn:[^:]*:(?:apigateway|lambda):/,
            'It has the form arn:aws:apigateway:REGION:SERVICE:action/… or path/…',
            'Type=AWS|AWS_PROXY',
          ),
          avoids('Uri', /:lambda:path\/.*\/functions\/a$/, "A function's path ends in /invocations"),
          about(
            'Uri',
            (it, on) => /^arn:[^:]*:apigateway:[^:]*:(?!lambda:|a:)/.test(spelling(it, on)),
            'It can only be a function',
            'Type=AWS_PROXY',
          ),
          about(
            'Credentials',
            (it, on) => !it.has(on) && /^arn:[^:]*:apigateway:[^:]*:(?!lambda:|a:)/.test(spelling(it, 'Uri')),
            'Any service but Lambda is called with a role',
            'Type=AWS',
          ),
          begins('Credentials', /^arn:/, "It takes a role's ARN"),

          warns(
            about(
              'TimeoutInMillis',
              (it, on) => it.number(on) > 29_000,
              "It is at most 29,000, unless the account's quota was raised",
              'ResponseTransferMode!=STREAM',
            ),
          ),
          implies('ConnectionType=VPC_LINK', 'Type=HTTP|HTTP_PROXY|'),
          keyed(
            'RequestParameters',
            /^integration\.request\.(?:multivalue)?(?:path|querystring|header)\../,
            'A key has the form integration.request.querystring.NAME, or the same with path or header',
          ),
          within(
            'IntegrationResponses.*',
            about(
              'SelectionPattern',
              (it, on) => !isPattern(it.text(on)),
              'It is a regular expression, such as .*Error.*',
            ),
          ),
        ),
      ),
      ...from(
        'reports',
        warns(
          about(
            'Integration.IntegrationResponses',
            (it, on) => it.known(on, (one) => !one.has('SelectionPattern')).filter(Boolean).length > 1,
            'Only one response goes without a SelectionPattern',
          ),
        ),
      ),
    ],
    'AWS::ApiGateway::Authorizer': [
      ...from(
        'api',
        oneOf('Type', 'TOKEN REQUEST COGNITO_USER_POOLS'),
        invokes('AuthorizerUri'),
        avoids('Name', /[^\w.-]/, 'A name has only letters, digits and ._-'),
        matches(
          'IdentitySource',
          /^method\.request\.header\.[^,]+$/,
          'It is one header, as in method.request.header.Authorization,',
          'Type=TOKEN|COGNITO_USER_POOLS',
        ),
        matches(
          'IdentitySource',
          /^(?:\s*(?:method\.request\.(?:header|querystring|path)|context|stageVariables)\.[^,]+(?:,|$))+$/,
          'Each source has a form such as method.request.header.NAME',
          'Type=REQUEST',
        ),
        warns(needs('IdentitySource', 'Type=REQUEST & !AuthorizerResultTtlInSeconds')),
      ),
    ],
    'AWS::ApiGateway::Stage': [...from('api', REST_STAGE)],
    'AWS::ApiGateway::Deployment': [...from('api', within('StageDescription', REST_STAGE))],
    'AWS::ApiGateway::Model AWS::ApiGatewayV2::Model': [
      ...from('api', avoids('Name', /[^a-z\d]/i, 'A name has only letters and digits')),
    ],
    'AWS::ApiGateway::Model': [
      ...from(
        'reports',
        needs('ContentType'),
        matches('ContentType', /\//, 'It is a media type, such as application/json'),
      ),
      ...from(
        'reports',
        json('Schema'),
        inDocument('Schema', hasOddType, 'A type is object, array, string, number, integer, boolean or null'),
        about(
          'Name',
          (it, on) =>
            is(it, on, 'Empty', 'Error') &&
            !['Body', 'BodyS3Location'].some((key) => it.follow('RestApiId', 'AWS::ApiGateway::RestApi').has(key)),
          'A new API has the models Empty and Error already',
        ),
      ),
    ],
    'AWS::ApiGateway::ApiKey': [...from('reports', matches('Value', /^.{20,128}$/, 'A key has 20 to 128 characters'))],
    'AWS::ApiGateway::UsagePlan': [
      ...from(
        'api',
        within(
          'Quota',
          together('Limit Period'),
          oneOf('Period', 'DAY WEEK MONTH'),
          range('Limit', 1),
          range('Offset', 0, 0, 'Period=DAY'),
          range('Offset', 0, 6, 'Period=WEEK'),
          range('Offset', 0, 27, 'Period=MONTH'),
        ),
        within(
          'ApiStages.*',
          together('ApiId Stage'),
          keyed('Throttle', /^(?:\/.*|\*)\/(?:[A-Z]+|\*)$/, 'A key is a path and a method, as in /items/GET'),
        ),
      ),
    ],
    'AWS::ApiGateway::VpcLink': [...from('api', items('TargetArns', 1, 1))],
    'AWS::ApiGateway::GatewayResponse': [
      ...from(
        'api',
        matches('StatusCode', /^[1-5]\d\d$/, 'It is a code of three digits'),
        keyed('ResponseParameters', /^gatewayresponse\.header\../, 'A key has the form gatewayresponse.header.NAME'),
      ),
    ],
    'AWS::ApiGateway::BasePathMapping': [
      ...from(
        'reports',
        avoids(
          'BasePath',
          /\/./,
          'It is one part of a path, without a slash. An ApiGatewayV2::ApiMapping takes several',
        ),
      ),
    ],
    'AWS::ApiGateway::DomainName': [
      ...from(
        'api',
        DOMAIN,
        inRegion('RegionalCertificateArn'),
        avoids(
          'CertificateArn',
          /^arn:aws:acm:(?!us-east-1|a:)/,
          'An EDGE domain takes a certificate of us-east-1',
          '!RegionalCertificateArn & EndpointConfiguration.Types!~REGIONAL',
        ),
        atLeastOne('CertificateArn RegionalCertificateArn'),
        implies('MutualTlsAuthentication', 'EndpointConfiguration.Types~REGIONAL & SecurityPolicy!=TLS_1_0'),
      ),
    ],
    'AWS::ApiGatewayV2::DomainName': [
      ...from(
        'api',
        DOMAIN,
        within(
          'DomainNameConfigurations.*',
          oneOf('EndpointType', 'REGIONAL'),
          inRegion('CertificateArn'),
          warns(implies('SecurityPolicy', 'SecurityPolicy!=TLS_1_0')),
        ),
      ),
    ],
    'AWS::ApiGatewayV2::Api': [
      ...from(
        'api',
        oneOf('ProtocolType', 'HTTP WEBSOCKET'),
        needs('Name ProtocolType', '!Body & !BodyS3Location'),
        atMostOne('Body BodyS3Location'),
        excludes('CorsConfiguration Target', 'ProtocolType=WEBSOCKET'),
        matches(
          'RouteSelectionExpression',
          /^\$\{?request\.method\}? \$\{?request\.path\}?$/,
          'It can only be "$request.method $request.path"',
          'ProtocolType=HTTP',
        ),
        within(
          'CorsConfiguration',
          range('MaxAge', -1, 86_400),
          begins('AllowOrigins.*', /^\*$|:\/\//, 'An origin starts with its protocol'),
        ),
      ),
      ...from(
        'reports',
        warns(
          about(
            'Body.x-amazon-apigateway-cors',
            (it, on) => it.isOn(`${on}.allowCredentials`) && texts(it, `${on}.allowOrigins`).includes('*'),
            'With credentials, the origin cannot be a star, and the API is made without CORS or not at all',
          ),
        ),
      ),
    ],
    'AWS::ApiGatewayV2::Stage': [
      ...from(
        'api',
        accessLog('AccessLogSettings'),
        within('AccessLogSettings', together('DestinationArn Format')),
        variables('StageVariables'),
        avoids(
          'StageName',
          /^(?!\$default$).*[^\w-]/,
          'It is $default, or has only letters, digits, hyphens and underscores',
        ),
        warns(excludes('DeploymentId', 'AutoDeploy=true')),
      ),
    ],
    'AWS::ApiGatewayV2::Integration': [
      ...from(
        'api',
        oneOf('IntegrationType', 'AWS AWS_PROXY HTTP HTTP_PROXY MOCK'),
        oneOf('PayloadFormatVersion', '1.0 2.0'),
        needs('IntegrationMethod', 'IntegrationType=HTTP_PROXY|HTTP'),
        needs('IntegrationUri', 'IntegrationType=AWS_PROXY|HTTP_PROXY|HTTP|AWS & !IntegrationSubtype'),
        needs('ConnectionId', 'ConnectionType=VPC_LINK'),
        begins(
          'IntegrationUri',
          /^https?:\/\//,
          'It is a URL',
          'IntegrationType=HTTP_PROXY & ConnectionType!=VPC_LINK',
        ),
        needs('CredentialsArn', 'IntegrationSubtype'),
        excludes('IntegrationUri', 'IntegrationSubtype'),
        oneOf('IntegrationType', 'AWS_PROXY', 'IntegrationSubtype'),
        matches(
          'IntegrationSubtype',
          /^(?:EventBridge|SQS|AppConfig|Kinesis|StepFunctions)-/,
          'There are subtypes only for EventBridge, SQS, AppConfig, Kinesis and StepFunctions, as in SQS-SendMessage',
        ),
        needs(
          'RequestParameters.Detail RequestParameters.DetailType RequestParameters.Source',
          'IntegrationSubtype=EventBridge-PutEvents',
        ),
        needs('RequestParameters.StateMachineArn', 'IntegrationSubtype=StepFunctions-Start*'),
        needs(
          'RequestParameters.StreamName RequestParameters.Data RequestParameters.PartitionKey',
          'IntegrationSubtype=Kinesis-PutRecord',
        ),
      ),
      ...from(
        'reports',
        oneOf('IntegrationMethod', 'POST', 'IntegrationType=AWS_PROXY & !IntegrationSubtype'),
        keyed('ResponseParameters', /^[2-5]\d\d$/, 'A key is a status from 200 to 599'),
      ),
    ],
    'AWS::ApiGatewayV2::Route': [
      ...from(
        'api',
        oneOf('AuthorizationType', 'NONE AWS_IAM CUSTOM JWT'),
        warns(excludes('AuthorizationScopes', 'AuthorizationType!=JWT')),
        about(
          'Target',
          (it, on) =>
            it.target(on) !== undefined ||
            (/^[^$]/.test(it.value(on)?.text ?? '') && !/^\/?integrations\//.test(spelling(it, on))),
          'It has the form integrations/ID',
        ),
        avoids('RouteKey', /\+\}./, 'A greedy variable such as {proxy+} comes last'),
        avoids('RouteKey', /^[A-Z]+ \/.*\/$/, 'A path does not end in a slash'),
      ),
      ...from(
        'reports',
        avoids(
          'RouteKey',
          /^(?!(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY) )[A-Z]+ \//,
          'The method is GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS or ANY',
        ),
      ),
    ],
    'AWS::ApiGatewayV2::Authorizer': [
      ...from(
        'api',
        oneOf('AuthorizerType', 'REQUEST JWT'),
        avoids('Name', /[^\w.-]/, 'A name has only letters, digits and ._-'),
        invokes('AuthorizerUri'),
        needs('AuthorizerUri', 'AuthorizerType=REQUEST'),
        needs('IdentitySource', 'AuthorizerType=JWT'),
        needs('IdentitySource', 'AuthorizerResultTtlInSeconds>0 & AuthorizerType=REQUEST'),
        range('AuthorizerResultTtlInSeconds', 0, 3600),
        range('AuthorizerResultTtlInSeconds', 0, 0, 'AuthorizerType=JWT'),
        implies('EnableSimpleResponses=true', 'AuthorizerPayloadFormatVersion!=1.0'),
        within('JwtConfiguration', needs('Audience Issuer'), begins('Issuer', /^https:\/\//, 'It is an https URL')),
      ),
      ...from(
        'reports',
        about(
          'JwtConfiguration.Issuer',
          (it, on) => it.target(on)?.type === 'AWS::Cognito::UserPool' && !it.value(on)?.text.endsWith('.ProviderURL}'),
          "It takes the pool's ProviderURL",
        ),
      ),
    ],
    'AWS::ApiGatewayV2::RouteResponse': [...from('reports', oneOf('RouteResponseKey', '$default'))],
    'AWS::ApiGatewayV2::ApiMapping': [
      ...from('reports', avoids('ApiMappingKey', /^\/.|.\/$|\/\/|\s/, 'It has no slash at either end, and no space')),
    ],
  },
};
