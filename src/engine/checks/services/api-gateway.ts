import { excerpt } from '../../base/text.ts';
import { awaitedBy } from '../../query/order.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { CERTIFICATE, missesName } from './acm.ts';
import { lacks } from './attributes.ts';
import { isAwayFromCloudFront } from './cloudfront.ts';
import { about, from, within, type Fact } from './forms.ts';
import { attachedTo, beside, having, isHandedOut, madeWith, namedIn, textsOf, usersOf } from './links.ts';
import type { OrderRule, Rule, Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { byName, forbids, is, isOtherThan, requires, some, texts } from './tests.ts';

const [REST, V2] = ['AWS::ApiGateway::RestApi', 'AWS::ApiGatewayV2::Api'];
const STAGES = [
  ['AWS::ApiGateway::Stage', 'RestApiId'],
  ['AWS::ApiGateway::Deployment', 'RestApiId'],
  ['AWS::ApiGatewayV2::Stage', 'ApiId'],
] as const;

/** The resources that make the stage of this name. Both are texts with holes. */
export const stagesNamed = (self: Located, api: string | undefined, name: string | undefined): Located[] =>
  STAGES.flatMap(([type, key]) => having(self, type, key, api)).filter((one) =>
    textsOf(one, 'StageName').includes(name ?? ''),
  );

const namesStage = (each: string, api: string, on: string): OrderRule => ({
  each,
  on,
  needs: (it, self) => stagesNamed(self, it.value(api)?.text, it.value(on)?.text),
  losesTo: /^AWS::ApiGateway(?:V2)?::Deployment$/,
  says: 'The stage is named as text, and has to exist. A Ref to it would do as well.',
  source: 'reports',
});

function partsOf(self: Located, it: Settings, key: string, type: string): Located[] | undefined {
  const api = madeWith(self, it, key, REST, V2);
  const isImported = api && ['Body', 'BodyS3Location', 'CloneFrom', 'Target'].some((one) => it.of(api).has(one));
  return isImported ? undefined : attachedTo(api, type, key);
}

const logs = (stage: Settings): boolean =>
  stage.has('AccessLogSetting') || some(stage, 'MethodSettings', (one) => is(one, 'LoggingLevel', 'INFO', 'ERROR'));

/** A literal stands in single quotes. Anything else is read from the request, the response or the context. */
const isMapping = (text: string): boolean =>
  /^(?:$|'.*['}]$|\$\{|(?:method|integration)\.(?:request|response)\.|context\.|stageVariables\.)/s.test(text);

function badMapping(it: Settings): string | undefined {
  const key = it.keys().find((one) => !isMapping(it.entry(one).sure((value) => value.value()?.text) ?? "''"));
  return key && `${key.split('.').at(-1)} is no mapping expression.`;
}

const BODY_INTEGRATION = 'Body.paths.*.*.x-amazon-apigateway-integration';
const mappings = (each: string): Rule => ({
  each,
  on: '',
  when: badMapping,
  says: `A fixed value needs single quotes inside the text, as in "'*'".`,
  source: 'reports',
});

const isLambda = (it: Settings): boolean => /:lambda:path\//.test(it.value('Uri')?.text ?? '');
const protocolOf = (it: Settings): string => it.follow('ApiId', V2).text('ProtocolType');

const METHODS = /^(?:get|put|post|delete|options|head|patch|x-amazon-apigateway-any-method)$/;

/** The operations of an API's own OpenAPI document. */
const operationsOf = (api: Settings): Settings[] =>
  api.keys('Body.paths').flatMap((path) => {
    const item = api.at('Body.paths').entry(path);
    return item
      .keys()
      .filter((key) => METHODS.test(key))
      .map((key) => item.entry(key));
  });

/** All that make stages of the API are at hand, and none has the name. */
const lacksStage = (each: string, api: string): Fact => ({
  each,
  on: 'Stage',
  when(it, self) {
    const target = madeWith(self, it, api, REST, V2);
    const makers = STAGES.flatMap(([type, key]) => usersOf(target, type, key));
    const isOpen = !target || isHandedOut(target) || it.of(target).has('Target') || !it.has('Stage');
    return (
      !isOpen && makers.every((one) => it.of(one).text('StageName') !== it.text('Stage')) && it.text('Stage') !== ''
    );
  },
  says: 'The API has no stage of this name.',
});

const ofAnotherApi = (on: string, type: string): Fact => ({
  on,
  when(it, self) {
    const [part] = namedIn(self, it, on, type);
    const theirs = part && it.of(part).target('ApiId');
    return !!theirs && theirs !== (it.target('ApiId') ?? theirs);
  },
  says: 'It belongs to another API.',
});

const modelsIn = (each: string): OrderRule => ({
  each,
  on: '',
  needs: (it, self) =>
    is(it, '', 'Empty', 'Error')
      ? undefined
      : attachedTo(madeWith(self, it.of(self), 'RestApiId', REST), 'AWS::ApiGateway::Model', 'RestApiId')?.filter(
          (model) => it.of(model).text('Name') === it.text(''),
        ),
  says: 'The model is named as text, and has to exist.',
  ifNone: 'The API has no model of this name.',
  mayDoWithout: (it, self) =>
    ['Body', 'BodyS3Location', 'CloneFrom'].some((key) => it.of(self).follow('RestApiId', REST).has(key)),
  source: 'reports',
});

const stagesOf = (key: Settings): string[] =>
  key
    .follow('UsagePlanId', 'AWS::ApiGateway::UsagePlan')
    .items('ApiStages')
    .map((one) => `${one.value('ApiId')?.text} ${one.value('Stage')?.text}`);

/** Those of its type that come before it and have the same value of a property. */
function earlierWith(it: Settings, self: Located, key: string): Settings[] {
  const all = having(self, self.type, key, it.value(key)?.text);
  return all.slice(0, Math.max(all.indexOf(self), 0)).map((one) => it.of(one));
}

export const API_GATEWAY: Service = {
  order: {
    'AWS::ApiGateway::Stage': [
      {
        on: 'RestApiId',
        // A stage that waits for some role comes as late as the account does, and seldom loses the race.
        needs: (it, self) =>
          logs(it) && ![...awaitedBy(self)].some(({ type }) => type === 'AWS::IAM::Role')
            ? beside(self, 'AWS::ApiGateway::Account')
            : undefined,
        says: 'A stage that logs needs the role of the account, unless the region has one already.',
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::Deployment': [
      {
        on: 'RestApiId',
        needs: (it, self) => partsOf(self, it, 'RestApiId', 'AWS::ApiGateway::Method'),
        needsAll: true,
        ifNone: 'The API has no method.',
        losesTo: /^AWS::(?:Lambda::Function|IAM::Role)$/,
        says: 'A deployment has the methods that exist by then, and fails without any.',
        source: 'reference',
      },
    ],
    'AWS::ApiGatewayV2::Deployment': [
      {
        on: 'ApiId',
        needs: (it, self) => partsOf(self, it, 'ApiId', 'AWS::ApiGatewayV2::Route'),
        losesTo: /^AWS::(?:Lambda::Function|IAM::Role)$/,
        says: 'A deployment fails while its API has no route.',
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::BasePathMapping': [
      namesStage('', 'RestApiId', 'Stage'),
      byName('DomainName', 'AWS::ApiGateway::DomainName', 'DomainName'),
    ],
    'AWS::ApiGatewayV2::ApiMapping': [
      namesStage('', 'ApiId', 'Stage'),
      byName('DomainName', 'AWS::ApiGatewayV2::DomainName', 'DomainName'),
    ],
    'AWS::ApiGateway::UsagePlan': [namesStage('ApiStages.*', 'ApiId', 'Stage')],
    'AWS::ApiGateway::ApiKey': [namesStage('StageKeys.*', 'RestApiId', 'StageName')],
    'AWS::ApiGatewayV2::Stage': [
      {
        on: 'RouteSettings',
        needs: (it, self) =>
          usersOf(madeWith(self, it, 'ApiId', V2), 'AWS::ApiGatewayV2::Route').filter((one) =>
            it.keys('RouteSettings').some((key) => textsOf(one, 'RouteKey').includes(key)),
          ),
        needsAll: true,
        says: 'A route has to exist before it gets settings.',
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::Method': [modelsIn('RequestModels.* MethodResponses.*.ResponseModels.*')],
  },
  agreement: {
    'AWS::ApiGateway::Deployment': [
      {
        on: 'RestApiId',
        when: (it, self) =>
          usersOf(it.target('RestApiId'), 'AWS::ApiGateway::Method', 'RestApiId').some(
            (method) =>
              awaitedBy(self).has(method) &&
              textsOf(method, 'Integration').length === 0 &&
              !it.of(method).has('Integration'),
          ),
        says: 'An API with a method that has no Integration cannot be deployed.',
        source: 'reports',
      },
      {
        on: 'RestApiId',
        when(it) {
          const api = it.follow('RestApiId', REST);
          return (
            texts(api, 'EndpointConfiguration.Types').includes('PRIVATE') &&
            !['Policy', 'BodyS3Location', 'Body'].some((key) => api.has(key))
          );
        },
        says: 'A private API needs a Policy before it is deployed.',
        source: 'reports',
      },
      ...from(
        'reports',
        about(
          'RestApiId',
          (it, on) =>
            operationsOf(it.follow(on, REST)).some((one) => one.spot && !one.has('x-amazon-apigateway-integration')),
          "Each operation of the API's Body needs an x-amazon-apigateway-integration",
        ),
        about(
          'RestApiId',
          (it, on) =>
            it.follow(on, REST).has('Body.paths') &&
            it.follow(on, REST).keys('Body.paths').length === 0 &&
            usersOf(it.target(on), 'AWS::ApiGateway::Method').length === 0,
          'An API without any path cannot be deployed',
        ),
      ),
    ],
    'AWS::ApiGateway::Account': [
      assumedBy('CloudWatchRoleArn', 'apigateway'),
      ...from(
        'reports',
        about(
          'CloudWatchRoleArn',
          (it, on) =>
            !['ManagedPolicyArns', 'Policies'].some((key) => it.follow(on, 'AWS::IAM::Role').has(key)) &&
            ['Policy', 'ManagedPolicy', 'RolePolicy'].every(
              (type) => usersOf(it.target(on), `AWS::IAM::${type}`).length === 0,
            ),
          'The role needs the policy AmazonAPIGatewayPushToCloudWatchLogs',
        ),
      ),
    ],
    'AWS::ApiGateway::Method AWS::ApiGateway::Resource': ['ResourceId', 'ParentId'].map((on) => ({
      on,
      when(it) {
        const [api, parent] = [it.target('RestApiId'), it.target(on)];
        const theirs = parent?.type === 'AWS::ApiGateway::Resource' ? it.of(parent).target('RestApiId') : parent;
        return api && theirs?.type === REST && theirs !== api;
      },
      says: 'It belongs to another API.',
      source: 'reports',
    })),
    'AWS::ApiGateway::Resource': [
      {
        on: 'ParentId',
        when: (it) => it.follow('ParentId', 'AWS::ApiGateway::Resource').text('PathPart').endsWith('+}'),
        says: 'A greedy part such as {proxy+} has no children.',
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::Stage': [
      {
        on: 'StageName',
        when: (it) =>
          it.has('StageName') &&
          it.follow('DeploymentId', 'AWS::ApiGateway::Deployment').value('StageName')?.text ===
            it.value('StageName')?.text,
        says: 'The deployment makes a stage of this name already.',
        source: 'reports',
      },
      ...from(
        'api',
        about(
          'AccessLogSetting.DestinationArn',
          (it, on) =>
            !it
              .follow(on, 'AWS::KinesisFirehose::DeliveryStream')
              .text('DeliveryStreamName')
              .startsWith('amazon-apigateway-'),
          "The stream's name has to start with amazon-apigateway-",
        ),
      ),
    ],
    'AWS::ApiGateway::VpcLink': [
      {
        each: 'TargetArns.*',
        on: '',
        when: (it) => !is(it.follow('', 'AWS::ElasticLoadBalancingV2::LoadBalancer'), 'Type', 'network'),
        says: 'This kind of link takes a network balancer.',
        source: 'api',
      },
    ],
    'AWS::ApiGatewayV2::Integration': [
      {
        on: 'IntegrationType',
        when: (it) => is(it, 'IntegrationType', 'AWS', 'HTTP', 'MOCK') && protocolOf(it) === 'HTTP',
        says: 'An HTTP API takes only AWS_PROXY and HTTP_PROXY.',
        source: 'api',
      },
      ...requires(
        'PayloadFormatVersion',
        (it) => is(it, 'IntegrationType', 'AWS_PROXY') && protocolOf(it) === 'HTTP',
        'An HTTP API needs it.',
        'api',
      ),
      {
        on: 'PayloadFormatVersion',
        when: (it) =>
          is(it, 'PayloadFormatVersion', '2.0') &&
          (is(it, 'IntegrationType', 'HTTP_PROXY') || it.has('IntegrationSubtype')),
        says: 'Only a Lambda function takes 2.0.',
        source: 'reference',
      },
      {
        on: 'TimeoutInMillis',
        when: (it) => it.number('TimeoutInMillis') > 30_000 && protocolOf(it) === 'HTTP',
        says: 'An HTTP API waits for 30 seconds at most.',
        source: 'api',
      },
    ],
    'AWS::ApiGatewayV2::Route': [
      {
        on: 'RouteKey',
        when: (it) => !/^(?:\$default$|[A-Z]+ \/)/.test(it.text('RouteKey')) && protocolOf(it) === 'HTTP',
        says: 'In an HTTP API it is $default, or a method and a path, as in "GET /items".',
        source: 'reports',
      },
      {
        on: 'AuthorizationType',
        when: (it) =>
          isOtherThan(it, 'AuthorizationType', 'NONE') &&
          !is(it, 'RouteKey', '$connect') &&
          protocolOf(it) === 'WEBSOCKET',
        says: 'In a WebSocket API, only $connect is authorized.',
        source: 'reports',
      },
      {
        on: 'AuthorizationType',
        when: (it) =>
          is(it, 'AuthorizationType', 'JWT', 'CUSTOM') &&
          is(it, 'AuthorizationType', 'JWT') !==
            is(it.follow('AuthorizerId', 'AWS::ApiGatewayV2::Authorizer'), 'AuthorizerType', 'JWT'),
        says: 'JWT goes with a JWT authorizer, and CUSTOM with a REQUEST authorizer.',
        source: 'service',
        isDoubtful: true,
      },
      ...from(
        'reports',
        ofAnotherApi('Target', 'AWS::ApiGatewayV2::Integration'),
        ofAnotherApi('AuthorizerId', 'AWS::ApiGatewayV2::Authorizer'),
      ),
    ],
    'AWS::ApiGatewayV2::Authorizer': requires(
      'AuthorizerPayloadFormatVersion',
      (it) => is(it, 'AuthorizerType', 'REQUEST') && protocolOf(it) === 'HTTP',
      'A Lambda authorizer of an HTTP API needs it.',
      'api',
    ),
    'AWS::ApiGateway::BasePathMapping AWS::ApiGatewayV2::ApiMapping AWS::ApiGateway::UsagePlan': [
      ...from('reports', lacksStage('', 'RestApiId'), lacksStage(' ApiStages.*', 'ApiId')),
    ],
    'AWS::ApiGateway::UsagePlan': [
      ...from(
        'reports',
        within(
          'ApiStages.*',
          about('ApiId', (it, on) => is(it.follow(on, V2), 'ProtocolType', 'HTTP'), 'An HTTP API takes no usage plan'),
        ),
      ),
    ],
    'AWS::ApiGateway::DomainName': [
      ...from(
        'reports',
        {
          on: 'CertificateArn',
          when: (it, self, region) =>
            isAwayFromCloudFront(region) &&
            texts(it, 'EndpointConfiguration.Types').every((type) => type === 'EDGE') &&
            !!madeWith(self, it, 'CertificateArn', CERTIFICATE),
          says: 'An EDGE domain takes a certificate of us-east-1, and this one is made in the region of the stack.',
        },
        about(
          'CertificateArn RegionalCertificateArn',
          (it, on) => missesName(it.follow(on, CERTIFICATE), it.text('DomainName')),
          'The certificate does not cover the DomainName',
        ),
        lacks('Distribution', 'EndpointConfiguration.Types~REGIONAL & EndpointConfiguration.Types!~EDGE'),
      ),
    ],
    'AWS::ApiGatewayV2::DomainName': [
      ...from(
        'reports',
        about(
          'DomainNameConfigurations',
          (it, on) =>
            some(it, on, (one) => missesName(one.follow('CertificateArn', CERTIFICATE), it.text('DomainName'))),
          'The certificate does not cover the DomainName',
        ),
      ),
    ],
    'AWS::ApiGatewayV2::ApiMapping': [
      ...from(
        'reports',
        about(
          'DomainName',
          (it, on) =>
            texts(it.follow(on, 'AWS::ApiGateway::DomainName'), 'EndpointConfiguration.Types').every(
              (type) => type === 'EDGE',
            ),
          'This kind of mapping needs a regional domain',
        ),
      ),
      {
        on: 'ApiId',
        when: (it, self) => earlierWith(it, self, 'DomainName').some((other) => protocolOf(other) !== protocolOf(it)),
        says: 'A domain serves WebSocket APIs or HTTP APIs, but not both.',
        source: 'reports',
      },
    ],
    'AWS::ApiGatewayV2::Stage': [
      ...from(
        'reports',
        about(
          'StageName',
          (it, on) => is(it, on, '$default') && it.follow('ApiId', V2).has('Target'),
          'An API with a Target has this stage already',
        ),
        {
          on: 'RouteSettings',
          when(it, self) {
            const keys = it.has('RouteSettings')
              ? partsOf(self, it, 'ApiId', 'AWS::ApiGatewayV2::Route')?.map((route) => it.of(route).text('RouteKey'))
              : undefined;
            const key = keys && it.keys('RouteSettings').find((one) => !keys.includes(one));
            return key && `There is no route ${excerpt(key)}.`;
          },
          says: "Its keys are those of the API's routes.",
        },
      ),
    ],
    'AWS::ApiGateway::Method': [
      ...from(
        'reports',
        about(
          'RequestValidatorId',
          (it, on) =>
            [it.follow(on, 'AWS::ApiGateway::RequestValidator').target('RestApiId'), it.target('RestApiId')].every(
              (api, _, both) => api && both[0] !== both[1],
            ),
          'It belongs to another API',
        ),
      ),
    ],
    'AWS::ApiGateway::Method AWS::ApiGateway::Authorizer AWS::ApiGatewayV2::Authorizer AWS::ApiGateway::RestApi': [
      ...from(
        'reports',
        within(`Integration.Uri AuthorizerUri ${BODY_INTEGRATION}.uri`, {
          on: '',
          when: (it, self) =>
            namedIn(self, it, '', 'AWS::Lambda::Function').some(({ id }) =>
              it.value()?.text.includes(`/functions/\${${id}}/`),
            ),
          says: "It takes the function's ARN, and a Ref gives its name.",
        }),
      ),
    ],
    'AWS::ApiGateway::UsagePlanKey': [
      {
        on: 'KeyId',
        when: (it, self) =>
          earlierWith(it, self, 'KeyId').some(
            (other) =>
              other.target('UsagePlanId') !== it.target('UsagePlanId') &&
              stagesOf(other).some((stage) => stagesOf(it).includes(stage)),
          ),
        says: 'A key is in one usage plan for each stage.',
        source: 'reports',
      },
    ],
  },
  inside: {
    [REST]: [
      mappings(
        `${BODY_INTEGRATION}.responses.*.responseParameters ${BODY_INTEGRATION}.requestParameters Body.x-amazon-apigateway-gateway-responses.*.responseParameters`,
      ),
    ],
    'AWS::ApiGateway::GatewayResponse': [mappings('ResponseParameters')],
    'AWS::ApiGateway::Method': [
      mappings('Integration.RequestParameters Integration.IntegrationResponses.*.ResponseParameters'),
      ...requires(
        'IntegrationHttpMethod Uri',
        (it) => isOtherThan(it, 'Type', 'MOCK'),
        'Every integration but MOCK needs it.',
        'reports',
        'Integration',
      ),
      {
        each: 'Integration',
        on: 'IntegrationHttpMethod',
        when: (it) => isLambda(it) && isOtherThan(it, 'IntegrationHttpMethod', 'POST', 'ANY'),
        says: 'Lambda is called with POST, so each request would fail.',
        source: 'reference',
        isDoubtful: true,
      },
      {
        each: 'Integration',
        on: 'Uri',
        when: (it) =>
          is(it, 'Type', 'AWS', 'AWS_PROXY') &&
          (it.target('Uri')?.type.startsWith('AWS::Lambda::') ||
            /^arn:[^:]*:lambda:/.test(it.value('Uri')?.text ?? '')),
        says: "It takes an ARN of API Gateway, with the function's inside: arn:aws:apigateway:REGION:lambda:path/2015-03-31/functions/ARN/invocations.",
        source: 'reports',
      },
      ...requires(
        'AuthorizerId',
        (it) => is(it, 'AuthorizationType', 'CUSTOM', 'COGNITO_USER_POOLS'),
        'This type of authorization needs an authorizer.',
        'reports',
      ),
      ...requires(
        'ConnectionId',
        (it) => is(it, 'ConnectionType', 'VPC_LINK'),
        'A VPC link has to be named.',
        'reports',
        'Integration',
      ),
      {
        each: 'Integration.IntegrationResponses.*',
        on: 'ResponseParameters',
        when(it, self) {
          const response = it
            .of(self)
            .items('MethodResponses')
            .find((one) => one.text('StatusCode') === it.text('StatusCode'));
          const key = it.keys('ResponseParameters').find((one) => !response?.keys('ResponseParameters').includes(one));
          return key && `${key} is not declared.`;
        },
        says: 'A header has to be in the MethodResponses of the same status.',
        source: 'reports',
      },
      {
        each: 'Integration',
        on: 'RequestParameters',
        when(it, self) {
          const sources = it.keys('RequestParameters').map((key) => it.at('RequestParameters').entry(key).text(''));
          const source = sources.find(
            (one) =>
              /^method\.request\.(?:path|querystring|header)\./.test(one) &&
              !it.of(self).keys('RequestParameters').includes(one),
          );
          return source && `${source} is not declared.`;
        },
        says: "What is mapped has to be in the method's own RequestParameters.",
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::Resource': [
      {
        on: 'PathPart',
        when: (it) => it.text('PathPart').includes('/'),
        says: 'It is one part of a path, without a slash.',
        source: 'reports',
      },
    ],
    'AWS::ApiGateway::Authorizer': [
      ...requires(
        'ProviderARNs',
        (it) => is(it, 'Type', 'COGNITO_USER_POOLS'),
        'This type needs a user pool.',
        'reports',
      ),
      ...requires('AuthorizerUri', (it) => is(it, 'Type', 'TOKEN', 'REQUEST'), 'This type needs a function.', 'api'),
      ...requires(
        'IdentitySource',
        (it) => is(it, 'Type', 'TOKEN', 'COGNITO_USER_POOLS') || it.number('AuthorizerResultTtlInSeconds') > 0,
        'A token, or a result that is cached, needs it.',
        'api',
      ),
    ],
    'AWS::ApiGateway::DomainName': [
      ...forbids(
        'CertificateArn',
        (it) => texts(it, 'EndpointConfiguration.Types').includes('REGIONAL') && !it.has('RegionalCertificateArn'),
        'A regional domain takes RegionalCertificateArn.',
        'reports',
      ),
      ...forbids(
        'RegionalCertificateArn',
        (it) => texts(it, 'EndpointConfiguration.Types').every((type) => type === 'EDGE') && !it.has('CertificateArn'),
        'A domain is EDGE by default, and that takes CertificateArn.',
        'reports',
      ),
    ],
    'AWS::ApiGateway::Stage AWS::ApiGateway::Deployment': [
      {
        on: 'StageName',
        when: (it) => /[^\w-]/.test(it.text('StageName')),
        says: 'It has only letters, digits, hyphens and underscores.',
        source: 'api',
      },
    ],
    [V2]: [
      ...requires(
        'RouteSelectionExpression',
        (it) => is(it, 'ProtocolType', 'WEBSOCKET'),
        'A WebSocket API needs it.',
        'reference',
      ),
      {
        each: 'CorsConfiguration',
        on: 'AllowCredentials',
        when: (it) => it.isOn('AllowCredentials') && texts(it, 'AllowOrigins').includes('*'),
        says: 'Credentials cannot be allowed for every origin.',
        source: 'reports',
      },
    ],
    'AWS::ApiGatewayV2::Integration': requires(
      'RequestParameters.QueueUrl RequestParameters.MessageBody',
      (it) => is(it, 'IntegrationSubtype', 'SQS-SendMessage'),
      'A message to SQS needs it.',
      'reports',
    ),
    'AWS::ApiGatewayV2::Authorizer': requires(
      'JwtConfiguration',
      (it) => is(it, 'AuthorizerType', 'JWT'),
      'A JWT authorizer needs it.',
      'api',
    ),
    'AWS::ApiGatewayV2::Route': requires(
      'AuthorizerId',
      (it) => is(it, 'AuthorizationType', 'JWT', 'CUSTOM'),
      'This type of authorization needs an authorizer.',
      'reports',
    ),
  },
};
