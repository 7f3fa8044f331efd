// Events that come from EventBridge: by pattern, by schedule, or from its scheduler.
import { getAtt, ref, type Draft } from '../draft.ts';
import type { Field } from '../field.ts';
import { allowFrom, deliveryPolicy, policyDocument } from '../iam/statements.ts';
import { each, flag, literal, map, oneOf, openRecord, refuseTogether, required, text, type Shapes } from '../shape.ts';
import type { EventSource, SamEvent } from './event.ts';

const LONGEST_TARGET_ID = 64;
const EVENTS_SERVICE = 'events.amazonaws.com';

const DELIVERY: Shapes = {
  ...each(text, 'Input', 'State'),
  DeadLetterConfig: literal(openRecord({ Type: literal(oneOf('SQS')), QueueLogicalId: literal(text) })),
  RetryPolicy: map,
};
const SCHEDULE: Shapes = { ...DELIVERY, ...each(text, 'Description', 'Name'), Enabled: flag, Schedule: required(text) };
const PATTERN: Shapes = {
  ...DELIVERY,
  ...each(text, 'EventBusName', 'InputPath', 'RuleName'),
  ...each(map, 'InputTransformer', 'Pattern', 'Target'),
};

/** The queue for events that could not be delivered. It has an id if SAM makes it. */
function deadLetterQueue(event: SamEvent): { arn: Draft; id?: string } | undefined {
  const config = event.properties.get('DeadLetterConfig');
  if (!config.isSet) return undefined;
  if (config.has('Arn') === config.has('Type')) throw config.refusal('needs exactly one of Arn and Type');
  if (config.get('Arn').isSet) return { arn: config.get('Arn') };
  const id = event.add(config.get('QueueLogicalId').text || `${event.id}Queue`, 'AWS::SQS::Queue', {});
  return { arn: getAtt(id, 'Arn'), id };
}

function stateOf(properties: Field): Draft {
  const [state, enabled] = [properties.get('State').ifFilled, properties.get('Enabled').ifSet];
  if (state && enabled) throw state.refusal('cannot be used together with Enabled');
  return enabled ? (enabled.isFilled ? 'ENABLED' : 'DISABLED') : state;
}

/** A role with which a service starts the state machine. Gives its ARN. */
export function starterRole(event: SamEvent, service: string): Draft {
  const policy = deliveryPolicy(`${event.id}Role`, 'StartExecution', event.target.arn);
  return event.addRole(service, [policy], event.unit.properties.get('PermissionsBoundary'));
}

function expandRule(event: SamEvent): void {
  const { id, properties, target } = event;
  const isFunction = target.kind === 'function';
  const suffix = isFunction ? 'LambdaTarget' : 'StepFunctionsTarget';
  const queue = deadLetterQueue(event);
  const isSchedule = properties.has('Schedule');
  event.add(id, 'AWS::Events::Rule', {
    Name: properties.get(isSchedule ? 'Name' : 'RuleName'),
    ...properties.pick('Description', 'EventBusName'),
    EventPattern: properties.get('Pattern'),
    ScheduleExpression: properties.get('Schedule'),
    State: stateOf(properties),
    Targets: [
      {
        Arn: target.arn,
        Id: properties.get('Target', 'Id').ifSet ?? id.slice(0, LONGEST_TARGET_ID - suffix.length) + suffix,
        RoleArn: isFunction ? undefined : (properties.get('RoleArn').ifSet ?? starterRole(event, 'events')),
        ...properties.pick('Input', 'InputPath', 'InputTransformer', 'RetryPolicy'),
        DeadLetterConfig: queue && { Arn: queue.arn },
      },
    ],
  });
  if (isFunction) event.permit(EVENTS_SERVICE, { SourceArn: getAtt(id, 'Arn') });
  if (!queue?.id) return;
  const statement = allowFrom({ Service: EVENTS_SERVICE }, 'sqs:SendMessage', queue.arn, getAtt(id, 'Arn'));
  event.add(`${id}QueuePolicy`, 'AWS::SQS::QueuePolicy', {
    Queues: [ref(queue.id)],
    PolicyDocument: policyDocument([statement]),
  });
}

const rule = (properties: Shapes): EventSource => ({ properties, expand: expandRule });

export const FUNCTION_SCHEDULE = rule({ ...SCHEDULE, RuleName: text });
export const FUNCTION_RULE = rule({ ...PATTERN, Enabled: flag });
export const STATE_MACHINE_SCHEDULE = rule({ ...SCHEDULE, RoleArn: literal(text), Target: map });
export const STATE_MACHINE_RULE = rule(PATTERN);

const SCHEDULER_SETTINGS = [
  'Description',
  'EndDate',
  'GroupName',
  'KmsKeyArn',
  'ScheduleExpressionTimezone',
  'StartDate',
];

export const SCHEDULER: EventSource = {
  properties: {
    ...DELIVERY,
    ...each(text, ...SCHEDULER_SETTINGS, 'Name', 'PermissionsBoundary', 'RoleArn'),
    FlexibleTimeWindow: map,
    OmitName: literal(flag),
    ScheduleExpression: required(text),
  },
  expand(event) {
    const { id, properties, target } = event;
    refuseTogether(properties, 'OmitName', 'Name');
    const queue = deadLetterQueue(event);
    const policies = [
      deliveryPolicy(id, target.kind === 'function' ? 'Lambda' : 'StartExecution', target.arn),
      queue && deliveryPolicy(id, 'SQS', queue.arn),
    ];
    event.add(id, 'AWS::Scheduler::Schedule', {
      Name: properties.get('OmitName').isFilled ? undefined : (properties.get('Name').ifFilled ?? id),
      ...properties.pick('ScheduleExpression', ...SCHEDULER_SETTINGS),
      ...properties.pickFilled('State'),
      FlexibleTimeWindow: properties.get('FlexibleTimeWindow').ifFilled ?? { Mode: 'OFF' },
      Target: {
        Arn: target.arn,
        RoleArn:
          properties.get('RoleArn').ifFilled ??
          event.addRole('scheduler', policies, properties.get('PermissionsBoundary')),
        ...properties.pick('Input', 'RetryPolicy'),
        DeadLetterConfig: queue && { Arn: queue.arn },
      },
    });
  },
};
