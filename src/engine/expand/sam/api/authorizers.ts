// What the authorizers of REST and HTTP APIs have in common.
import { didYouMean } from '../../../base/close-match.ts';
import { ref, regionalArn, sub, type Draft, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import { check, listOf, literal, text } from '../shape.ts';
import type { Unit } from '../unit.ts';

export const AUTHORIZER = 'x-amazon-apigateway-authorizer';
export const AUTH_TYPE = 'x-amazon-apigateway-authtype';

export const headerScheme = (name: Draft, more: Drafts = {}): Drafts => ({
  type: 'apiKey',
  name,
  in: 'header',
  ...more,
});

export const IAM_SCHEME = headerScheme('Authorization', { [AUTH_TYPE]: 'awsSigv4' });

export const IDENTITY_PARTS = ['Headers', 'QueryStrings', 'StageVariables', 'Context'];

/** `prefixes` go with the parts above. */
export const identitySources = (identity: Field, prefixes: readonly string[]): string[] =>
  IDENTITY_PARTS.flatMap((part, index) =>
    check(identity.get(part), literal(listOf(literal(text)))).items.map((name) => `${prefixes[index]}${name.text}`),
  );

/** Text for `Fn::Sub`: where API Gateway calls the function whose ARN is in `variable`. */
export function invocationUri(variable: string, partition = '${AWS::Partition}', isStreamed = false): string {
  const [version, action] = isStreamed
    ? ['2021-11-15', 'response-streaming-invocations']
    : ['2015-03-31', 'invocations'];
  return `arn:${partition}:apigateway:\${AWS::Region}:lambda:path/${version}/functions/\${${variable}}/${action}`;
}

export function lambdaAuthorizer(unit: Unit, authorizer: Field): Drafts {
  const role = authorizer.get('FunctionInvokeRole');
  return {
    authorizerUri: sub(invocationUri('__FunctionArn__', unit.partition), {
      __FunctionArn__: authorizer.get('FunctionArn').node ?? null,
    }),
    authorizerCredentials: role.is('NONE') ? undefined : role.ifFilled,
    authorizerResultTtlInSeconds: authorizer.get('Identity', 'ReauthorizeEvery'),
  };
}

export function permitAuthorizer(unit: Unit, id: string, functionArn: Field, partition?: string): void {
  const permission = {
    Action: 'lambda:InvokeFunction',
    FunctionName: functionArn,
    Principal: 'apigateway.amazonaws.com',
    SourceArn: sub(regionalArn('execute-api', '${__ApiId__}/authorizers/*', partition), { __ApiId__: ref(unit.id) }),
  };
  unit.add(`${id}AuthorizerPermission`, 'AWS::Lambda::Permission', permission, { cause: functionArn });
}

/** The API's authorizer that an event or `DefaultAuthorizer` names. */
export function authorizerCalled(name: Field, auth: Field): Field {
  const authorizer = auth.get('Authorizers', name.needText());
  if (authorizer.isFilled) return authorizer;
  throw name.refusal(
    `is not among the Authorizers of "${auth.path[0]}"`,
    didYouMean(name.needText(), auth.get('Authorizers').keys),
  );
}

export function checkOptOut(name: Field, auth: Field): void {
  if (!auth.get('DefaultAuthorizer').isFilled)
    throw name.refusal('can be NONE only where the API has a DefaultAuthorizer');
}
