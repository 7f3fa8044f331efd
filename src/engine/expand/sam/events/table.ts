import type { EventSources } from './event.ts';
import { DOCUMENT_DB, DYNAMO_DB, KINESIS, MQ, MSK, SELF_MANAGED_KAFKA, SQS } from './polled.ts';
import { ALEXA_SKILL, COGNITO, IOT_RULE, LOGS, S3, SNS } from './pushed.ts';
import { FUNCTION_API, HTTP_API, STATE_MACHINE_API } from './routes.ts';
import { FUNCTION_RULE, FUNCTION_SCHEDULE, SCHEDULER, STATE_MACHINE_RULE, STATE_MACHINE_SCHEDULE } from './rules.ts';

export const FUNCTION_EVENTS: EventSources = {
  AlexaSkill: ALEXA_SKILL,
  Api: FUNCTION_API,
  CloudWatchEvent: FUNCTION_RULE,
  CloudWatchLogs: LOGS,
  Cognito: COGNITO,
  DocumentDB: DOCUMENT_DB,
  DynamoDB: DYNAMO_DB,
  EventBridgeRule: FUNCTION_RULE,
  HttpApi: HTTP_API,
  IoTRule: IOT_RULE,
  Kinesis: KINESIS,
  MQ,
  MSK,
  S3,
  Schedule: FUNCTION_SCHEDULE,
  ScheduleV2: SCHEDULER,
  SelfManagedKafka: SELF_MANAGED_KAFKA,
  SNS,
  SQS,
};

export const STATE_MACHINE_EVENTS: EventSources = {
  Api: STATE_MACHINE_API,
  CloudWatchEvent: STATE_MACHINE_RULE,
  EventBridgeRule: STATE_MACHINE_RULE,
  Schedule: STATE_MACHINE_SCHEDULE,
  ScheduleV2: SCHEDULER,
};
