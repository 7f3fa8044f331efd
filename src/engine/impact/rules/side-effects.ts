// What an update that succeeds does besides: data that goes in place, and results that nobody meant.
import { own } from '../../document/tree/plain.ts';
import type { Resource } from '../../pipeline/stack.ts';
import { ask, type Settings } from '../../query/settings.ts';
import { alone } from '../../query/site.ts';
import type { Flag } from '../model.ts';
import type { SideEffects } from './model.ts';
import { DATA_LOSSES } from './retention.ts';
import { askOf, type Versions } from './update.ts';

const SURPRISES: SideEffects = {
  'AWS::AutoScaling::AutoScalingGroup': ['LaunchTemplate', 'LaunchConfigurationName'].map((on) => ({
    on,
    when: ({ policy }) =>
      !['AutoScalingRollingUpdate', 'AutoScalingInstanceRefresh'].some((key) => policy.has(key)) &&
      !policy.isOn('AutoScalingReplacingUpdate.WillReplace'),
    code: 'not-deployed',
    message: 'The instances that are running stay as they are. An UpdatePolicy would replace them.',
    source: 'reference',
  })),
  'AWS::EC2::Instance': [
    {
      on: 'UserData',
      when: ({ was, is }) => was.print('UserData') !== is.print('UserData'),
      code: 'not-deployed',
      message:
        'User data runs at the first start only, unless it says otherwise. A restart does not run the new script.',
      source: 'service',
    },
  ],
  'AWS::SecretsManager::Secret': [
    {
      on: 'GenerateSecretString',
      when: ({ is }) => is.has('GenerateSecretString'),
      code: 'secret-regenerated',
      message: 'A new value is generated. A database or a client that was given the old one is not told.',
      source: 'reference',
    },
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
