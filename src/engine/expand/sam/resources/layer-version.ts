import type { Field } from '../field.ts';
import { shortHash } from '../hash.ts';
import { locationOf } from '../location.ts';
import { check, each, either, flag, listOf, map, oneOf, required, text, type Shapes } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { asExtended, needValue, noteHiddenInId, withParameters } from '../values.ts';

const EVALUATED = ['Description', 'LayerName', 'LicenseInfo', 'RetentionPolicy'];

export const LAYER_VERSION: Shapes = {
  ...each(text, ...EVALUATED),
  CompatibleArchitectures: listOf(oneOf('arm64', 'x86_64')),
  CompatibleRuntimes: listOf(text),
  ContentUri: required(either(text, map)),
  PublishLambdaVersion: flag,
};

function retention(unit: Unit, field: Field): string | undefined {
  if (!needValue(unit, field).isSet) return undefined;
  const policy = ['Retain', 'Delete'].find((name) => name.toLowerCase() === field.text?.toLowerCase());
  if (!policy) throw field.refusal('must be Retain or Delete, or a Ref to a parameter');
  return policy;
}

/** A layer's id holds a hash of all that was written, so that each change makes a version beside the old one. */
export function expandLayerVersion(unit: Unit): void {
  const { id, properties, resource } = unit;
  const evaluated = (key: string): Field => check(withParameters(unit, properties.get(key)), text);
  const values = Object.fromEntries(EVALUATED.map((key) => [key, noteHiddenInId(unit, evaluated(key))]));
  const hashed = {
    ...resource.pick('Type', 'Condition', 'UpdatePolicy'),
    ...resource.pickFilled('DependsOn'),
    Properties: { ...properties.pick(...properties.keys), ...values },
  };
  const policy = retention(unit, evaluated('RetentionPolicy')) ?? resource.get('DeletionPolicy').ifSet ?? 'Retain';
  const layer = unit.add(
    id + shortHash({ [id]: asExtended(unit, hashed) }),
    'AWS::Lambda::LayerVersion',
    {
      LayerName: evaluated('LayerName').ifFilled ?? id,
      Description: values['Description'],
      LicenseInfo: values['LicenseInfo'],
      Content: locationOf(unit, properties.get('ContentUri'), 'archive'),
      ...properties.pick('CompatibleArchitectures', 'CompatibleRuntimes'),
    },
    { attributes: { ...unit.handedDown, ...resource.pickFilled('DependsOn'), DeletionPolicy: policy } },
  );
  unit.names.set(id, layer.id);
}
