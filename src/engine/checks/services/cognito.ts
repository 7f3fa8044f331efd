import type { Settings } from '../../query/settings.ts';
import {
  about,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  inRegion,
  matches,
  needs,
  oneOf,
  ordered,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import { beside, having, isHandedOut, madeWith, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { byName, count, is, isOtherThan, requires, some, texts } from './tests.ts';

const [POOL, CLIENT] = ['AWS::Cognito::UserPool', 'AWS::Cognito::UserPoolClient'];
const flowsOf = (it: Settings): string[] => texts(it, 'AllowedOAuthFlows');
const HOURS: ReadonlyMap<string, number> = new Map([
  ['seconds', 1 / 3600],
  ['minutes', 1 / 60],
  ['hours', 1],
  ['days', 24],
]);

const STANDARD_ATTRIBUTE =
  /^(?:address|birthdate|email|gender|locale|name|nickname|phone_number|picture|preferred_username|profile|sub|updated_at|website|zoneinfo|(?:family|given|middle)_name|\w+_verified)$/;

const minutesOf = (it: Settings, token: string): number =>
  Math.round(
    it.number(`${token}Validity`) *
      60 *
      (HOURS.get(it.text(`TokenValidityUnits.${token}`, token === 'RefreshToken' ? 'days' : 'hours')) ?? Number.NaN),
  );

function validity(token: string): Rule {
  return {
    on: `${token}Validity`,
    when: (it) =>
      minutesOf(it, token) < 5 ||
      minutesOf(it, token) > 24 * 60 ||
      minutesOf(it, token) > (minutesOf(it, 'RefreshToken') || Infinity),
    says: 'A token lasts from five minutes to one day, and no longer than the refresh token. Its unit is hours by default.',
    source: 'api',
  };
}

const PROVIDER = 'AWS::Cognito::UserPoolIdentityProvider';
const SERVER = 'AWS::Cognito::UserPoolResourceServer';
const STANDARD_SCOPE = /^(?:openid|email|phone|profile|aws\.cognito\.signin\.user\.admin)$/;
const poolOf = (it: Settings): Settings => it.follow('UserPoolId', POOL);
const details = (type: string, keys: string): Fact[] => within('ProviderDetails', needs(keys, `/ProviderType=${type}`));

/** A custom resource may add attributes and providers to a pool. */
const isWhole = (client: Settings): boolean => {
  const pool = client.target('UserPoolId');
  return pool?.type === POOL && !isHandedOut(pool);
};

export const COGNITO: Service = {
  order: {
    [CLIENT]: [
      {
        each: 'SupportedIdentityProviders.*',
        on: '',
        needs: (it, self) => having(self, 'AWS::Cognito::UserPoolIdentityProvider', 'ProviderName', it.value()?.text),
        says: 'The provider is named as text, and has to exist.',
        source: 'reports',
      },
      {
        each: 'AllowedOAuthScopes.*',
        on: '',
        needs: (it, self) =>
          having(
            self,
            'AWS::Cognito::UserPoolResourceServer',
            'Identifier',
            /^(.+)\/[^/]+$/.exec(it.value()?.text ?? '')?.[1],
          ),
        says: 'A scope exists only once its resource server does.',
        source: 'reports',
      },
    ],
    'AWS::Cognito::UserPoolUserToGroupAttachment': [
      byName('GroupName', 'AWS::Cognito::UserPoolGroup', 'GroupName'),
      byName('Username', 'AWS::Cognito::UserPoolUser', 'Username'),
    ],
    'AWS::Cognito::UserPoolUICustomizationAttachment': [
      {
        on: 'UserPoolId',
        needs: (it, self) => usersOf(madeWith(self, it, 'UserPoolId', POOL), 'AWS::Cognito::UserPoolDomain'),
        says: 'The pool needs its domain first.',
        source: 'reports',
      },
    ],
    [POOL]: [triesAction('SmsConfiguration', 'sns:Publish', (it) => [it, 'SmsConfiguration.SnsCallerArn'])],
  },
  agreement: {
    'AWS::Cognito::UserPoolUser': [
      {
        on: 'Username',
        when: (it) =>
          /^[^@]+$/.test(it.text('Username')) &&
          texts(it.follow('UserPoolId', 'AWS::Cognito::UserPool'), 'UsernameAttributes').join() === 'email',
        says: "The pool's users sign in by email, so it has to be an address.",
        source: 'reports',
      },
    ],
    [CLIENT]: [
      {
        on: 'WriteAttributes',
        when: (it) =>
          it.has('WriteAttributes') &&
          it
            .follow('UserPoolId', POOL)
            .known('Schema', (one) => (one.isOn('Required') ? one.text('Name') : undefined))
            .some((name) => name !== 'sub' && !texts(it, 'WriteAttributes').includes(name)),
        says: 'It has to hold each attribute that the pool requires.',
        source: 'reports',
        isDoubtful: true,
      },
      ...from(
        'reports',
        {
          each: 'ReadAttributes.* WriteAttributes.*',
          on: '',
          when(it, self) {
            const name = /^custom:(.+)/.exec(it.text(''))?.[1];
            return name && isWhole(it.of(self)) && !texts(poolOf(it.of(self)), 'Schema', 'Name').includes(name);
          },
          says: "The pool's Schema has no such attribute.",
        },
        {
          each: 'AllowedOAuthScopes.*',
          on: '',
          when(it, self) {
            const [, server, scope = ''] = /^(.+)\/([\w.:-]+)$/.exec(it.value()?.text ?? '') ?? [];
            const servers = having(self, SERVER, 'Identifier', server);
            return (
              servers.length > 0 && !servers.some((one) => texts(it.of(one), 'Scopes', 'ScopeName').includes(scope))
            );
          },
          says: 'The resource server has no such scope.',
        },
        warns({
          each: 'SupportedIdentityProviders.*',
          on: '',
          when: (it, self) =>
            !is(it, '', 'COGNITO') &&
            isWhole(it.of(self)) &&
            beside(self, PROVIDER).every((one) => it.of(one).text('ProviderName') !== it.text('')),
          says: 'The template gives the pool no such provider.',
        }),
      ),
      ...from(
        'api',
        about(
          'ExplicitAuthFlows',
          (it) => is(poolOf(it), 'UserPoolTier', 'LITE'),
          'The pool needs a tier above LITE',
          'ExplicitAuthFlows~ALLOW_USER_AUTH',
        ),
      ),
    ],
    [PROVIDER]: from(
      'reports',
      about(
        'AttributeMapping',
        (it, on) =>
          it.has(on) &&
          poolOf(it)
            .known('Schema', (one) => one.isOn('Required') && one.text('Name'))
            .some((name) => name && name !== 'sub' && !it.keys(on).includes(name)),
        'It has to map each attribute that the pool requires',
      ),
    ),
    'AWS::Cognito::UserPoolDomain': from(
      'reports',
      about(
        'ManagedLoginVersion',
        (it, on) => is(it, on, '2') && is(poolOf(it), 'UserPoolTier', 'LITE'),
        'The tier LITE has no managed login',
      ),
      {
        on: 'CustomDomainConfig.CertificateArn',
        when(it, self, region) {
          const made = madeWith(self, it, 'CustomDomainConfig.CertificateArn', 'AWS::CertificateManager::Certificate');
          const place = made
            ? region
            : /^arn:aws:acm:([a-z\d-]+):/.exec(it.value('CustomDomainConfig.CertificateArn')?.text ?? '')?.[1];
          return !!place && place !== 'us-east-1' && !/gov|^cn-/.test(place);
        },
        says: 'The certificate has to be in us-east-1.',
      },
    ),
    [POOL]: [assumedBy('SmsConfiguration.SnsCallerArn', 'cognito-idp')],
  },
  inside: {
    [POOL]: [
      {
        each: 'Schema.*',
        on: 'Required',
        when: (it) => it.isOn('Required') && !STANDARD_ATTRIBUTE.test(it.text('Name')),
        says: 'Only a standard attribute can be required.',
        source: 'reports',
      },
      ...requires(
        'SmsConfiguration',
        (it) =>
          texts(it, 'AutoVerifiedAttributes').includes('phone_number') ||
          texts(it, 'EnabledMfas').includes('SMS_MFA') ||
          (is(it, 'MfaConfiguration', 'ON', 'OPTIONAL') && !it.has('EnabledMfas')),
        'Codes by SMS need it, and SMS is the second factor unless EnabledMfas names another.',
        'reports',
      ),
      ...from(
        'reports',
        excludes('AliasAttributes', 'UsernameAttributes'),
        within('EmailConfiguration', needs('SourceArn', 'EmailSendingAccount=DEVELOPER')),
        avoids('UserPoolName', /[^\w\s+=,.@-]/, 'It takes letters, digits, spaces and _ + = , . @ -'),
        excludes(
          'AdminCreateUserConfig.UnusedAccountValidityDays',
          'Policies.PasswordPolicy.TemporaryPasswordValidityDays',
        ),
        within(
          'Policies.SignInPolicy',
          implies('AllowedFirstAuthFactors', 'AllowedFirstAuthFactors~PASSWORD'),
          implies('AllowedFirstAuthFactors~WEB_AUTHN|*_OTP', '/UserPoolTier!=LITE'),
        ),
        implies('UserPoolAddOns.AdvancedSecurityMode=AUDIT|ENFORCED', 'UserPoolTier!=LITE|ESSENTIALS'),
        implies('LambdaConfig.PreTokenGenerationConfig.LambdaVersion=V2_0|V3_0', 'UserPoolTier!=LITE'),
        excludes('EnabledMfas', 'MfaConfiguration=OFF'),
        oneOf('EnabledMfas.*', 'SMS_MFA SOFTWARE_TOKEN_MFA EMAIL_OTP'),
        implies('EnabledMfas~EMAIL_OTP', 'EmailConfiguration.EmailSendingAccount=DEVELOPER'),
        within('LambdaConfig', needs('KMSKeyID', 'CustomEmailSender'), needs('KMSKeyID', 'CustomSMSSender')),
        within(
          'AdminCreateUserConfig.InviteMessageTemplate',
          matches(
            'EmailMessage SMSMessage',
            /^(?=.*\{username\}).*\{####\}/s,
            'An invitation holds {username} and {####}',
          ),
        ),
        unique('AccountRecoverySetting.RecoveryMechanisms', 'Name Priority'),
        about(
          'AccountRecoverySetting.RecoveryMechanisms',
          (it, on) => count(it, on) > 1 && texts(it, on, 'Name').includes('admin_only'),
          'admin_only stands alone',
        ),
        about(
          'UserAttributeUpdateSettings.AttributesRequireVerificationBeforeUpdate',
          (it, on) => texts(it, on).some((name) => !texts(it, 'AutoVerifiedAttributes').includes(name)),
          'Each has to be one of the AutoVerifiedAttributes',
        ),
        unique('Schema', 'Name'),
        within(
          'Schema.*',
          oneOf(
            'AttributeDataType',
            'String',
            'Name=email|name|phone_number|given_name|family_name|birthdate|address|gender|locale',
          ),
          about(
            'AttributeDataType',
            (it, on) => !it.has(on) && !it.isOn('Required') && !STANDARD_ATTRIBUTE.test(it.text('Name')),
            'A custom attribute needs its type',
          ),
          within('StringAttributeConstraints', ordered('MinLength MaxLength')),
          within('NumberAttributeConstraints', ordered('MinValue MaxValue')),
        ),
        avoids('WebAuthnRelyingPartyID', /[:/]/, 'It takes the name of a domain alone'),
      ),
      ...from(
        'api',
        implies('MfaConfiguration=ON', 'Policies.SignInPolicy.AllowedFirstAuthFactors!~*_OTP'),
        about(
          'Schema',
          (it, on) => some(it, on, (one) => is(one, 'Name', 'preferred_username') && one.isOn('Required')),
          'preferred_username cannot be required',
          'AliasAttributes~preferred_username',
        ),
        about(
          'LambdaConfig.PreTokenGeneration',
          (it, on) =>
            it.has(on) &&
            it.has(`${on}Config.LambdaArn`) &&
            !!it.target(on) &&
            ![undefined, it.target(on)].includes(it.target(`${on}Config.LambdaArn`)),
          'It has to name the function of PreTokenGenerationConfig',
        ),
        inRegion('LambdaConfig.*'),
        warns(within('EmailConfiguration', needs('SourceArn', 'From & EmailSendingAccount!=DEVELOPER'))),
      ),
    ],
    [CLIENT]: [
      {
        on: 'AllowedOAuthFlows',
        when: (it) =>
          flowsOf(it).includes('client_credentials') && (flowsOf(it).length > 1 || !it.isOn('GenerateSecret')),
        says: 'client_credentials needs GenerateSecret, and stands alone.',
        source: 'api',
      },
      {
        each: 'CallbackURLs.* LogoutURLs.*',
        on: '',
        when: (it) => /^http:\/\/(?!localhost|127\.0\.0\.1|\[::1\])/.test(it.text('')),
        says: 'Only localhost may use HTTP.',
        source: 'api',
      },
      {
        on: 'DefaultRedirectURI',
        when: (it) =>
          it.has('DefaultRedirectURI') && !texts(it, 'CallbackURLs').includes(it.text('DefaultRedirectURI')),
        says: 'It has to be one of the CallbackURLs.',
        source: 'api',
      },
      {
        on: 'ExplicitAuthFlows',
        when: (it) => new Set(texts(it, 'ExplicitAuthFlows').map((flow) => flow.startsWith('ALLOW_'))).size > 1,
        says: 'Flows that start with ALLOW_ cannot be mixed with the older ones.',
        source: 'api',
      },
      validity('AccessToken'),
      validity('IdToken'),
      ...from(
        'reports',
        needs('CallbackURLs', 'AllowedOAuthFlowsUserPoolClient=true & AllowedOAuthFlows~code|implicit'),
        needs('AllowedOAuthFlows AllowedOAuthScopes', 'AllowedOAuthFlowsUserPoolClient=true'),
        avoids('CallbackURLs.*', /#/, 'A callback has no fragment'),
        matches('CallbackURLs.* LogoutURLs.*', /^[a-z][\w+.-]*:/i, 'It takes a whole URL, with its scheme'),
        about(
          'AllowedOAuthScopes.*',
          (it) => !it.text('').includes('/') && !STANDARD_SCOPE.test(it.text('')),
          'A scope is openid, email, phone, profile, aws.cognito.signin.user.admin or server/name',
        ),
        about(
          'AllowedOAuthScopes',
          (it, on) => some(it, on, (one) => /^(?:openid|email|phone|profile)$/.test(one.text(''))),
          'It takes only scopes of a resource server',
          'AllowedOAuthFlows~client_credentials',
        ),
        about(
          'RefreshTokenValidity',
          (it, on) =>
            it.number(on) > 0 && (minutesOf(it, 'RefreshToken') < 60 || minutesOf(it, 'RefreshToken') > 3650 * 1440),
          'A refresh token lasts from one hour to 3,650 days, and its unit is days by default',
        ),
        implies('EnablePropagateAdditionalUserContextData=true', 'GenerateSecret=true'),
        implies('RefreshTokenRotation.Feature=ENABLED', 'ExplicitAuthFlows!~ALLOW_REFRESH_TOKEN_AUTH'),
        about(
          'ReadAttributes.* WriteAttributes.*',
          (it) => /^[a-z_]+$/i.test(it.text('')) && !STANDARD_ATTRIBUTE.test(it.text('')) && !is(it, '', 'identities'),
          'An attribute of your own starts with custom:',
        ),
        avoids('WriteAttributes.*', /^(?:email|phone_number)_verified$/, 'No client may write it'),
      ),
    ],
    'AWS::Cognito::UserPoolDomain': [
      {
        on: 'Domain',
        when: (it) => !it.has('CustomDomainConfig') && /aws|amazon|cognito/.test(it.text('Domain')),
        says: 'A prefix cannot hold aws, amazon or cognito.',
        source: 'reports',
      },
      ...from(
        'reports',
        avoids('Domain', /[^a-z\d-]/, 'It takes lower-case letters, digits and hyphens', '!CustomDomainConfig'),
      ),
    ],
    [PROVIDER]: from(
      'reports',
      about(
        'ProviderName',
        (it, on) => isOtherThan(it, on, it.text('ProviderType')),
        'It has to be the same as the type',
        'ProviderType=Google|Facebook|LoginWithAmazon|SignInWithApple',
      ),
      details('Google|Facebook|LoginWithAmazon', 'client_id client_secret authorize_scopes'),
      details('OIDC', 'client_id authorize_scopes oidc_issuer attributes_request_method'),
      details('SignInWithApple', 'client_id team_id key_id private_key'),
      within('ProviderDetails', exactlyOne('MetadataURL MetadataFile', '/ProviderType=SAML')),
    ),
    'AWS::Cognito::ManagedLoginBranding': from('reports', excludes('Settings', 'UseCognitoProvidedValues=true')),
    'AWS::Cognito::IdentityPool': from(
      'reports',
      within(
        'CognitoIdentityProviders.*',
        about(
          'ProviderName',
          (it, on) => it.target(on)?.type === POOL && !it.value(on)?.text.endsWith('.ProviderName}'),
          "It takes the pool's ProviderName, which GetAtt gives",
        ),
      ),
    ),
    'AWS::Cognito::IdentityPoolRoleAttachment': from(
      'reports',
      about(
        'Roles',
        (it, on) => it.keys(on).some((key) => !/^(?:un)?authenticated$/.test(key)),
        'Its keys are authenticated and unauthenticated',
      ),
      within(
        'RoleMappings.*',
        needs('AmbiguousRoleResolution'),
        needs('RulesConfiguration', 'Type=Rules'),
        excludes('RulesConfiguration', 'Type=Token'),
      ),
    ),
  },
};
