// `Domain`: a custom domain name, its mappings to the API's stage, and its DNS records.
import { getAtt, ref, type Draft, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import { alphanumericPart, shortHash } from '../hash.ts';
import type { DomainRecords } from '../model.ts';
import { anything, check, each, flag, literal, map, oneOf, openRecord, record, required } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { needValue, noteHiddenInId, withParameters } from '../values.ts';

const CLOUDFRONT_ZONE = 'Z2FDTNDATAQYW2';
const TRUST_STORE = ['TruststoreUri', 'TruststoreVersion'];

function domainOf(unit: Unit, ...endpoints: readonly string[]): Field | undefined {
  const domain = withParameters(unit, unit.properties.get('Domain'));
  needValue(unit, domain.get('EndpointConfiguration'));
  noteHiddenInId(unit, domain.get('DomainName'));
  const shape = openRecord({
    ...each(required(anything), 'CertificateArn', 'DomainName'),
    EndpointConfiguration: literal(oneOf(...endpoints)),
    MutualTlsAuthentication: literal(record(each(anything, ...TRUST_STORE))),
    Route53: literal(map),
  });
  return check(domain, literal(shape)).ifSet;
}

const mutualTls = (domain: Field): Draft => domain.get('MutualTlsAuthentication').ifFilled?.pickFilled(...TRUST_STORE);

/** One for each mapping. Without any, the API is mapped to the root. */
function basePaths(unit: Unit, domain: Field): (Field | undefined)[] {
  const given = domain.get('BasePath');
  const isReadable = given.isFilled && (given.isList || given.text !== undefined);
  if (given.isCall && !given.isNoValue) unit.doubt(given, 'has no known value, so the API is mapped to the root');
  return isReadable ? given.oneOrMany.map((path) => needValue(unit, path)) : [undefined];
}

const regionalAlias = (domainId: string): Drafts => ({
  HostedZoneId: getAtt(domainId, 'RegionalHostedZoneId'),
  DNSName: getAtt(domainId, 'RegionalDomainName'),
});

function requestRecords(unit: Unit, domain: Field, target: Drafts, isSeparate = false): void {
  const route53 = domain.get('Route53');
  if (!route53.isSet) return;
  const zone = route53.get('HostedZoneId').ifFilled ?? route53.get('HostedZoneName').ifSet;
  if (!zone) throw route53.refusal('needs HostedZoneId or HostedZoneName');
  const name = domain.get('DomainName');
  const records = (route53.get('IpV6').is(true) ? ['A', 'AAAA'] : ['A']).map((type) => ({
    Name: name,
    Type: type,
    AliasTarget: { ...target, ...route53.pick('EvaluateTargetHealth') },
    ...route53.pick('Region', 'SetIdentifier'),
  }));
  const groupId = `RecordSetGroup${shortHash(isSeparate ? [zone, name] : noteHiddenInId(unit, zone))}`;
  const isWebSocket = unit.resource.get('Type').is('AWS::Serverless::WebSocketApi');
  const attributes = isWebSocket ? {} : unit.handedDown;
  unit.posts.records.push({ groupId, route53, attributes, records, standAlone: isSeparate || isWebSocket });
}

/** The first API in a zone gives the group its attributes. */
export function expandRecordGroups(unit: Unit, requests: readonly DomainRecords[]): void {
  for (const [groupId, last] of new Map(requests.map((request) => [request.groupId, request]))) {
    const members = last.standAlone
      ? [last]
      : requests.filter((other) => other.groupId === groupId && !other.standAlone);
    const { route53, attributes } = members[0] ?? last;
    const records = members.flatMap((member) => member.records);
    const group = { ...route53.pick('HostedZoneId', 'HostedZoneName'), RecordSets: records };
    unit.add(groupId, 'AWS::Route53::RecordSetGroup', group, { attributes, cause: route53 });
  }
}

function restAlias(endpoint: string, domainId: string, route53: Field): Drafts {
  if (endpoint === 'REGIONAL') return regionalAlias(domainId);
  if (endpoint === 'EDGE') {
    const name = route53.get('DistributionDomainName').ifSet ?? getAtt(domainId, 'DistributionDomainName');
    return { HostedZoneId: CLOUDFRONT_ZONE, DNSName: name };
  }
  return {
    HostedZoneId: route53.get('VpcEndpointHostedZoneId').node ?? null,
    DNSName: route53.get('VpcEndpointDomainName').node ?? null,
  };
}

export function addRestDomain(unit: Unit, stageId: string): void {
  const cause = domainOf(unit, 'REGIONAL', 'EDGE', 'PRIVATE');
  if (!cause) return;
  const endpoint = cause.get('EndpointConfiguration').text ?? 'REGIONAL';
  const isPrivate = endpoint === 'PRIVATE';
  const version = isPrivate ? 'V2' : '';
  const id = `ApiGatewayDomainName${version}${shortHash(cause.get('DomainName'))}`;
  const domain = {
    DomainName: cause.get('DomainName'),
    [endpoint === 'REGIONAL' ? 'RegionalCertificateArn' : 'CertificateArn']: cause.get('CertificateArn'),
    EndpointConfiguration: { Types: [endpoint], ...cause.pickFilled('IpAddressType') },
    MutualTlsAuthentication: isPrivate ? undefined : mutualTls(cause),
    ...cause.pickFilled(
      'EndpointAccessMode',
      'SecurityPolicy',
      isPrivate ? 'Policy' : 'OwnershipVerificationCertificateArn',
    ),
  };
  const misplaced = cause.get(isPrivate ? 'OwnershipVerificationCertificateArn' : 'Policy');
  if (misplaced.isFilled) throw misplaced.refusal(`cannot be set on a ${endpoint} domain`);
  unit.add(id, `AWS::ApiGateway::DomainName${version}`, domain, { cause });
  unit.expose(`DomainName${version}`, id);

  const keepsSpelling = cause.has('NormalizeBasePath') && !cause.get('NormalizeBasePath').isFilled;
  for (const path of basePaths(unit, cause)) {
    const plain = path && alphanumericPart(path.needText());
    const mapping = {
      [isPrivate ? 'DomainNameArn' : 'DomainName']: ref(id),
      RestApiId: ref(unit.id),
      Stage: ref(stageId),
      BasePath: keepsSpelling ? path : plain,
    };
    unit.add(`${unit.id}${plain ?? ''}BasePathMapping`, `AWS::ApiGateway::BasePathMapping${version}`, mapping, {
      cause,
    });
  }

  const access = check(cause.get('AccessAssociation'), literal(map));
  if (isPrivate && access.isSet) {
    const source = access.get('VpcEndpointId');
    const association = {
      DomainNameArn: ref(id),
      AccessAssociationSourceType: 'VPCE',
      AccessAssociationSource: source,
    };
    const associationId = `DomainNameAccessAssociation${shortHash([source.node ?? null, id])}`;
    unit.add(associationId, 'AWS::ApiGateway::DomainNameAccessAssociation', association, { cause });
  }
  const isSeparate = check(cause.get('Route53', 'SeparateRecordSetGroup'), literal(flag)).isFilled;
  requestRecords(unit, cause, restAlias(endpoint, id, cause.get('Route53')), isSeparate);
}

/** For HTTP and WebSocket APIs. */
export function addV2Domain(unit: Unit, stageId: string, tags: Draft): void {
  const cause = domainOf(unit, 'REGIONAL');
  if (!cause) return;
  const id = `ApiGatewayDomainNameV2${shortHash(cause.get('DomainName'))}`;
  const configuration = {
    EndpointType: 'REGIONAL',
    ...cause.pick('CertificateArn'),
    ...cause.pickFilled('OwnershipVerificationCertificateArn', 'SecurityPolicy'),
  };
  const domain = {
    DomainName: cause.get('DomainName'),
    DomainNameConfigurations: [configuration],
    MutualTlsAuthentication: mutualTls(cause),
    Tags: tags,
  };
  unit.add(id, 'AWS::ApiGatewayV2::DomainName', domain, { cause });
  unit.expose('DomainName', id);
  for (const path of basePaths(unit, cause)) {
    const text = path?.needText() ?? '';
    if (path && /[^\w/-]/.test(text))
      throw path.refusal('may hold only letters, digits, slashes, hyphens and underscores');
    const key = path && text.replaceAll(/^\/+|\/+$/g, '');
    const mapping = { DomainName: ref(id), ApiId: ref(unit.id), Stage: ref(stageId), ApiMappingKey: key };
    unit.add(`${unit.id}${alphanumericPart(text)}ApiMapping`, 'AWS::ApiGatewayV2::ApiMapping', mapping, { cause });
  }
  requestRecords(unit, cause, regionalAlias(id));
}
