// The shapes that the AWS CLI prints. Any field may be absent, or not be what it should.
import { picked } from '../base/records.ts';
import { isJsonObject, type Json, type JsonObject } from '../document/tree/plain.ts';
import type { Values } from '../model/environment.ts';
import type { DeployedStack, FactItem, FactList, ListKind } from '../model/facts.ts';
import { objectIn } from '../sources/inputs.ts';

export const textIn = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined);
export const rowsIn = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.filter(isJsonObject) : [];
export const textsIn = (value: Json | undefined): string[] =>
  Array.isArray(value) ? value.flatMap((item: Json) => textIn(item) ?? []) : [];

const pairsIn = (value: Json | undefined, key: string, text: string): Values =>
  Object.fromEntries(
    rowsIn(value).flatMap((row) => {
      const [name, said] = [textIn(row[key]), textIn(row[text])];
      return name === undefined || said === undefined ? [] : [[name, said] as const];
    }),
  );

/** The AWS CLI prints a time in ISO 8601, or in seconds. */
const timeIn = (value: Json | undefined): number | undefined =>
  typeof value === 'number' ? value * 1000 : Date.parse(textIn(value) ?? '') || undefined;

/** A stack's name, from its name or its id. */
export const stackNameIn = (id: string): string => (id.startsWith('arn:') ? (id.split('/')[1] ?? id) : id);

function itemOf(row: JsonObject, key: string, more: Partial<FactItem> = {}): FactItem[] {
  const [id, tags] = [textIn(row[key]), pairsIn(row['Tags'], 'Key', 'Value')];
  if (id === undefined) return [];
  const item = {
    id,
    name: tags['Name'],
    vpc: key === 'VpcId' ? undefined : textIn(row['VpcId']),
    zone: textIn(row['AvailabilityZone'] ?? objectIn(row['Placement'])['AvailabilityZone']),
    range: textIn(row['CidrBlock']),
    tags: Object.keys(tags).length > 0 ? tags : undefined,
    ...more,
  };
  return [{ ...picked(item, (_, value) => value !== undefined), id: item.id }];
}

const defaultIn = (row: JsonObject): Partial<FactItem> => (row['IsDefault'] === true ? { kind: 'default' } : {});

/** By the key at the top of an output. */
const LISTS: Readonly<Record<string, readonly [ListKind, read: (row: JsonObject) => FactItem[]]>> = {
  Vpcs: ['vpcs', (row) => itemOf(row, 'VpcId', defaultIn(row))],
  Subnets: ['subnets', (row) => itemOf(row, 'SubnetId')],
  SecurityGroups: ['groups', (row) => itemOf(row, 'GroupId', { groupName: textIn(row['GroupName']) })],
  KeyPairs: ['keyPairs', (row) => itemOf(row, 'KeyName', { kind: textIn(row['KeyType']) })],
  Reservations: [
    'instances',
    (row) =>
      rowsIn(row['Instances']).flatMap((one) =>
        itemOf(one, 'InstanceId', { kind: textIn(objectIn(one['State'])['Name']) }),
      ),
  ],
  Volumes: ['volumes', (row) => itemOf(row, 'VolumeId', { kind: textIn(row['State']) })],
  Images: ['images', (row) => itemOf(row, 'ImageId', { name: textIn(row['Name']), kind: textIn(row['Architecture']) })],
  AvailabilityZones: [
    'zones',
    (row) => itemOf(row, 'ZoneName', { name: textIn(row['ZoneId']), kind: textIn(row['ZoneType']) }),
  ],
  HostedZones: [
    'hostedZones',
    (row) =>
      itemOf(row, 'Id', {
        id: textIn(row['Id'])?.split('/').at(-1) ?? '',
        name: textIn(row['Name'])?.replace(/\.$/, ''),
        kind: objectIn(row['Config'])['PrivateZone'] === true ? 'private' : undefined,
      }),
  ],
  NetworkAcls: ['networkAcls', (row) => itemOf(row, 'NetworkAclId', defaultIn(row))],
  Exports: [
    'exports',
    (row) =>
      itemOf(row, 'Name', { value: textIn(row['Value']), stack: stackNameIn(textIn(row['ExportingStackId']) ?? '') }),
  ],
};

/** Nothing tells ciphertext from a decrypted secret, so a value is kept only for the types that are known to be plain. */
function storedOf(row: JsonObject): FactItem[] {
  const [name, kind] = [textIn(row['Name']), textIn(row['Type'])];
  const value = kind === 'String' || kind === 'StringList' ? textIn(row['Value']) : undefined;
  const selector = textIn(row['Selector']);
  const version = typeof row['Version'] === 'number' ? [`:${row['Version']}`] : [];
  // One that was asked for by a version or a label may not be the latest.
  const ends = selector ? [selector.replace(/^:?/, ':')] : ['', ...version];
  const changed = timeIn(row['LastModifiedDate']);
  return [name, textIn(row['ARN'])].flatMap((key) =>
    key ? ends.map((end) => ({ id: key + end, kind, value, ...(end === '' && { changed }) })) : [],
  );
}

export const isCutShort = (output: JsonObject): boolean =>
  Boolean(output['NextToken'] ?? output['NextMarker']) || output['IsTruncated'] === true;

/** A list of parameters may also be a stack's or a change set's, whose items have a `ParameterKey`. */
const isFromParameterStore = ({ Parameters: rows }: JsonObject): boolean =>
  Array.isArray(rows) && rows.every((row: Json) => isJsonObject(row) && 'Name' in row);

export function listsIn(output: JsonObject, taken: string | undefined): [ListKind, FactList][] {
  const isWhole = !isCutShort(output);
  const lists = Object.entries(LISTS).flatMap(([key, [kind, read]]): [ListKind, FactList][] => {
    const rows = output[key];
    if (!Array.isArray(rows) || !rows.every(isJsonObject)) return [];
    const items = rowsIn(rows).map(read);
    // No list has every image that may be used, and `--query` may have dropped the ids.
    const isComplete = isWhole && kind !== 'images' && items.every(({ length }) => length > 0);
    return [[kind, { items: items.flat(), isComplete, taken }]];
  });
  if (!isFromParameterStore(output)) return lists;
  const rows = rowsIn(output['Parameters']);
  const names = rows.flatMap((row) => itemOf(row, 'Name', { kind: textIn(row['Type']) }));
  // An empty list may be that of one path.
  const isIndex = rows.length > 0 && !rows.some((row) => 'Value' in row) && !('InvalidParameters' in output);
  return [
    ...lists,
    ['parameterNames', { items: names, isComplete: isWhole && isIndex, taken }],
    ['stored', { items: isIndex ? [] : rows.flatMap(storedOf), isComplete: false, taken }],
  ];
}

export const stacksIn = (output: JsonObject, taken: string | undefined): DeployedStack[] =>
  rowsIn(output['Stacks']).flatMap((row) => {
    const [name, status] = [textIn(row['StackName']), textIn(row['StackStatus'])];
    if (name === undefined) return [];
    return {
      name,
      status,
      // A stack in review has a change set, and nothing else yet.
      isAbsent: status === 'DELETE_COMPLETE' || status === 'REVIEW_IN_PROGRESS',
      isNested: 'ParentId' in row,
      updated: timeIn(row['LastUpdatedTime'] ?? row['CreationTime']),
      values: pairsIn(row['Parameters'], 'ParameterKey', 'ParameterValue'),
      resolved: pairsIn(row['Parameters'], 'ParameterValue', 'ResolvedValue'),
      outputs: pairsIn(row['Outputs'], 'OutputKey', 'OutputValue'),
      tags: pairsIn(row['Tags'], 'Key', 'Value'),
      taken,
    };
  });

export const resourcesIn = (rows: Json | undefined): DeployedStack['resources'] =>
  Object.fromEntries(
    rowsIn(rows).map((row) => [
      textIn(row['LogicalResourceId']) ?? '',
      { type: textIn(row['ResourceType']) ?? '', physicalId: textIn(row['PhysicalResourceId']) ?? '' },
    ]),
  );

export interface Place {
  readonly account?: string | undefined;
  readonly region?: string | undefined;
}

const only = (texts: readonly (string | undefined)[]): string | undefined =>
  new Set(texts.filter(Boolean)).size === 1 ? texts.find(Boolean) : undefined;

/** No output says where it was taken, but its ARNs do. `owner` is another account's where a thing is shared. */
export function placeIn(output: JsonObject): Place & { readonly owner: string | undefined } {
  const rows = Object.values(output).flatMap(rowsIn);
  const arnsAt = (...keys: string[]) =>
    rows.flatMap((row) => keys.flatMap((key) => textIn(row[key]) ?? [])).map((arn) => arn.split(':'));
  const [mine, shared] = [arnsAt('StackId', 'ExportingStackId'), arnsAt('SubnetArn', 'SecurityGroupArn', 'ARN')];
  return {
    account: textIn(output['Account']) ?? only(mine.map((arn) => arn[4])),
    owner: only(shared.map((arn) => arn[4])),
    region: only([...[...mine, ...shared].map((arn) => arn[3]), ...rows.map((row) => textIn(row['RegionName']))]),
  };
}
