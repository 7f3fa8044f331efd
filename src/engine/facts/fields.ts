// Which fields of a form take something that the facts can list.
import { callOf, FN } from '../document/tree/functions.ts';
import { child, childrenOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { textOf } from '../document/tree/scalars.ts';
import { listedAs } from '../model/facts.ts';
import { parametersOf } from '../parameters/form.ts';
import { usesOf } from '../resolve/uses.ts';
import { resourcesOf } from '../resource-types/resources.ts';

/** In place of a parameter type: the field names a stack to import from. */
export const STACK_NAME = 'stack';

/** By the name of a property: the parameter type that says what it takes. */
const PROPERTIES: readonly (readonly [RegExp, string])[] = [
  [/^vpc(?:Id)?$/i, 'AWS::EC2::VPC::Id'],
  [/^(?:(?:ec2|vpc)?subnet(?:Ids?|s)|VPCZoneIdentifier)$/i, 'AWS::EC2::Subnet::Id'],
  [/^(?:(?:vpc|source|destination)?securityGroup(?:Ids?|s)|GroupSet)$/i, 'AWS::EC2::SecurityGroup::Id'],
  [/^(?:ec2)?(?:KeyName|KeyPair|SshKey)$/i, 'AWS::EC2::KeyPair::KeyName'],
  [/^(?:Preferred)?AvailabilityZones?$/, 'AWS::EC2::AvailabilityZone::Name'],
  [/^HostedZoneId$/, 'AWS::Route53::HostedZone::Id'],
  [/^VolumeId$/, 'AWS::EC2::Volume::Id'],
  [/^InstanceId$/, 'AWS::EC2::Instance::Id'],
  [/^ImageId$/, 'AWS::EC2::Image::Id'],
];

/** These mean something else by the same word. */
const LOOKALIKES =
  /^AWS::(?:EC2::KeyPair Properties\.KeyName|EC2::Instance Properties\.SecurityGroups|\S+ \S*\.AliasTarget\.HostedZoneId|(?:Connect|ServiceDiscovery|OpsWorks)\S* \S*InstanceId)/;

/** The type that a nested stack's template takes a parameter as, by that stack's logical id. */
export type Nested = (id: string, parameter: string) => string | undefined;

function typeAt(resource: Node, id: string, path: Path, nested: Nested): string | undefined {
  const type = textOf(child(resource, 'Type'));
  const name = String(path.findLast((step) => typeof step === 'string'));
  if (type === 'AWS::CloudFormation::Stack') return nested(id, name);
  if (LOOKALIKES.test(`${type} ${path.join('.')}`)) return undefined;
  return PROPERTIES.find(([pattern]) => pattern.test(name))?.[1];
}

/** A list may be split or picked from on its way, but a text that is built around the value is another value. */
const isPassedOn = (node: Node | undefined): boolean =>
  callOf(node)?.name !== FN.FindInMap &&
  (callOf(node)?.name !== FN.Sub || /^\$\{\w+\}$/.test(textOf(callOf(node)?.argument) ?? ''));

function namingStacks(node: Node): string[] {
  const call = callOf(node);
  if (call?.name !== FN.ImportValue && call?.name !== FN.GetStackOutput)
    return [...childrenOf(node)].flatMap(([, inner]) => namingStacks(inner));
  const name = call.name === FN.ImportValue ? call.argument : child(call.argument, 'StackName');
  // A parameter that is the whole name of an export does not name a stack.
  const isExport = call.name === FN.ImportValue && callOf(name)?.name === FN.Ref;
  const [first] = name && !isExport ? usesOf(name) : [];
  return first?.kind === 'name' ? [first.name] : [];
}

/** By parameter: its own type if that has a list, or else the type of all the properties that it flows into. */
export function listedFields(template: Node, nested: Nested): Map<string, string> {
  const flows = new Map<string, Set<string | undefined>>();
  for (const [id, resource] of resourcesOf(template))
    for (const { kind, name, path } of usesOf(resource)) {
      if (kind !== 'name' || path[0] !== 'Properties' || path.includes('Tags')) continue;
      const type = isPassedOn(nodeAt(resource, path)) ? typeAt(resource, id, path, nested) : undefined;
      flows.set(name, (flows.get(name) ?? new Set<string | undefined>()).add(type));
    }
  const stacks = new Set(namingStacks(template));
  return new Map(
    parametersOf(template).flatMap(({ id, type, itemType, noEcho, allowedValues }): [string, string][] => {
      if (noEcho || allowedValues) return [];
      if (listedAs(type)) return [[id, type]];
      const [only, ...others] = flows.get(id) ?? [];
      const taken = stacks.has(id) ? STACK_NAME : others.length === 0 && only;
      return taken && itemType === 'String' ? [[id, taken]] : [];
    }),
  );
}
