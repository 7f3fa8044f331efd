// What an update that succeeds does besides: data that goes in place, and results that nobody meant.
import { own } from '../../document/tree/plain.ts';
import type { Resource } from '../../pipeline/stack.ts';
import { ask, type Settings } from '../../query/settings.ts';
import { alone } from '../../query/site.ts';
import type { Flag } from '../model.ts';
import { rollsInstances } from './compute.ts';
import { notDeployed, regenerates } from './forms.ts';
import type { SideEffects } from './model.ts';
import { DATA_LOSSES } from './retention.ts';
import { askOf, type Versions } from './update.ts';

const SURPRISES: SideEffects = {
  'AWS::AutoScaling::AutoScalingGroup': ['LaunchTemplate', 'LaunchConfigurationName'].map((on) =>
    notDeployed(
      on,
      'reference',
      'The instances that are running stay as they are. An UpdatePolicy would replace them.',
      ({ policy }) => !rollsInstances(policy) && !policy.isOn('AutoScalingReplacingUpdate.WillReplace'),
    ),
  ),
  'AWS::EC2::Instance': [
    notDeployed(
      'UserData',
      'service',
      'User data runs at the first start only, unless it says otherwise. A restart does not run the new script.',
      ({ was, is }, on) => was.print(on) !== is.print(on),
    ),
  ],
  'AWS::SecretsManager::Secret': [
    regenerates(
      'GenerateSecretString',
      'reference',
      'A new value is generated. A database or a client that was given the old one is not told.',
      ({ is }, on) => is.has(on),
    ),
  ],
};

export const SIDE_EFFECTS: SideEffects = { ...DATA_LOSSES, ...SURPRISES };

/** For a resource that is updated in place. What rests on an unknown is flagged too. */
export function sideEffectFlags(typeName: string, versions: Versions): Flag[] {
  return (own(SIDE_EFFECTS, typeName) ?? []).flatMap(({ on, when, code, message }) => {
    const holds = versions.changed.has(on.split('.')[0] ?? on) && askOf(versions, when, on);
    return holds === false
      ? []
      : { code, message: holds ? message : `${on} rests on a value that is not known. At worst: ${message}` };
  });
}

const PROTECTIONS = [
  'DeletionProtection',
  'DeletionProtection.Mode',
  'DeletionProtectionEnabled',
  'DeletionProtected',
  'DeleteProtection',
  'DisableApiTermination',
  'TerminationProtectionEnabled',
  'Instances.TerminationProtected',
];
const PROTECTED_BY_DEFAULT = /^AWS::(?:QLDB::Ledger|CloudTrail::EventDataStore|NeptuneGraph::Graph)$/;

/** For a resource as it is deployed, which the update means to delete. */
export function protectionFlags({ type, resolved }: Resource): Flag[] {
  const holds = (test: (it: Settings) => boolean): boolean =>
    ask((read) => test(read(alone(resolved)).at('Properties'))) === true;
  const isProtected =
    PROTECTIONS.some((path) => holds((it) => /^(?:true|active|enabled|prevent-all-deletion)$/i.test(it.text(path)))) ||
    holds((it) => it.items('Replicas').some((replica) => replica.isOn('DeletionProtectionEnabled'))) ||
    holds((it) =>
      it
        .items('LoadBalancerAttributes')
        .some((one) => one.text('Key') === 'deletion_protection.enabled' && one.isOn('Value')),
    ) ||
    holds((it) => PROTECTED_BY_DEFAULT.test(type) && !PROTECTIONS.some((path) => it.has(path)));
  const message =
    'Deletion protection is on, so the old resource cannot be deleted. The update ends all the same, and leaves it behind outside the stack. Switch the protection off in an earlier update.';
  return isProtected && type.startsWith('AWS::') ? [{ code: 'deletion-protected', message }] : [];
}
