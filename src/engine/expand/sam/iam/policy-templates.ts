import { capitalized } from '../../../base/text.ts';
import { own } from '../../../document/tree/plain.ts';
import { regionalArn, sub, type Draft } from '../draft.ts';
import type { Field } from '../field.ts';
import { check, map, written } from '../shape.ts';
import { POLICY_TEMPLATES, type Grant } from './policy-template-table.ts';
import { actionsIn, allow } from './statements.ts';

export const POLICY_TEMPLATE_NAMES = Object.keys(POLICY_TEMPLATES);

const GLOBAL_SERVICES = ['s3', 'route53'];

/** Every other parameter is called as its variable is, with a capital. */
const IRREGULAR_PARAMETERS = { workgroupName: 'WorkGroupName', pipelinename: 'PipelineName' };

function arnFrom(short: string, values: Field): Draft {
  if (short === '*') return short;
  const [, service, resource = ''] = /^([\w-]+):(.*)/.exec(short) ?? [];
  const variables = Array.from(short.matchAll(/\$\{(\w+)\}/g), ([, variable = '']) => {
    const value = values.get(own(IRREGULAR_PARAMETERS, variable) ?? capitalized(variable));
    if (!value.node) throw value.refusal('is required');
    return [variable, value.node] as const;
  });
  const isGlobal = GLOBAL_SERVICES.includes(service ?? '');
  const arn = !service
    ? short
    : isGlobal
      ? `arn:\${AWS::Partition}:${service}:::${resource}`
      : regionalArn(service, resource);
  return sub(arn, variables.length > 0 ? Object.fromEntries(variables) : undefined);
}

function statementFrom(grant: Grant, values: Field): Draft {
  const { on, where } = grant;
  return {
    ...allow(
      'action' in grant ? grant.action : actionsIn(grant.actions),
      typeof on === 'string' ? arnFrom(on, values) : on.map((arn) => arnFrom(arn, values)),
    ),
    Condition: where && { StringEquals: { [where[0]]: arnFrom(where[1], values) } },
  };
}

/** `policy` is a map from the name of a template to the values of its parameters. */
export function policyFromTemplate(policy: Field): Draft {
  const [values] = policy.fields;
  const grants = values && own(POLICY_TEMPLATES, values.name);
  if (!grants) throw policy.refusal('must be a policy template, and not a further Fn::If');
  if (!values.isSet) throw values.refusal('needs a map of its parameters, or {} if it has none');
  check(values, written(map));
  return { Statement: grants.map((grant) => statementFrom(grant, values)) };
}
