// What Step Functions refuses in a definition. A value that is not known counts as right.
import { nearest } from '../../base/close-match.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../../document/tree/plain.ts';
import { listed } from './conditions.ts';
import { isPlain, isUnsure, listOf, mapOf, mapsIn, quoted, spelt } from './documents.ts';

export interface State {
  readonly name: string;
  readonly fields: JsonObject;
  /** The machine, branch or processor that it stands in. */
  readonly flow: JsonObject;
  readonly isJsonata: boolean;
}

type Fault = string | false | undefined;

const innerFlows = (fields: JsonObject): JsonObject[] =>
  ['Branches', 'ItemProcessor', 'Iterator'].flatMap((key) => mapsIn(fields[key]));

export function statesIn(flow: JsonObject, language = flow['QueryLanguage']): State[] {
  return Object.entries(mapOf(flow['States'])).flatMap(([name, fields]) =>
    isJsonObject(fields)
      ? [
          { name, fields, flow, isJsonata: (fields['QueryLanguage'] ?? language ?? 'JSONPath') !== 'JSONPath' },
          ...innerFlows(fields).flatMap((inner) => statesIn(inner, language ?? 'JSONPath')),
        ]
      : [],
  );
}

const nextOf = (fields: JsonObject): Json[] => [
  ...listOf(fields['Next']),
  ...listOf(fields['Default']),
  ...[...listOf(fields['Choices']), ...listOf(fields['Catch'])].flatMap((one) =>
    isUnsure(one) ? [one] : listOf(mapOf(one)['Next']),
  ),
];

const isTrue = (value: Json | undefined): boolean => value === true || value === 'true';
const ends = ({ Type, End }: JsonObject): boolean =>
  isTrue(End) || isUnsure(Type) || Type === 'Succeed' || Type === 'Fail';

/** CloudFormation puts DefinitionSubstitutions into these later. */
const isFinal = (value: Json | undefined): value is string => isPlain(value) && !value.includes('${');

/** The names that lead somewhere in a flow. Nothing if any part of it is not known. */
function waysIn(flow: JsonObject): Json[] | undefined {
  const states = Object.entries(mapOf(flow['States']));
  const ways = [...listOf(flow['StartAt']), ...states.flatMap(([, one]) => nextOf(mapOf(one)))];
  return ways.every(isFinal) &&
    states.every(([name, one]) => isFinal(name) && isJsonObject(one) && !isUnsure(one['End']))
    ? ways
    : undefined;
}

function flowFault(flow: JsonObject): Fault {
  const [states, ways] = [mapOf(flow['States']), waysIn(flow)];
  if (!ways || Object.keys(states).length === 0) return undefined;
  const missing = ways.find((name) => !Object.hasOwn(states, spelt(name)));
  if (missing !== undefined) return `It leads to ${quoted(spelt(missing))}, which is no state at that level.`;
  const reached = new Set(ways);
  const stray = Object.keys(states).find((name) => !reached.has(name));
  return stray !== undefined && `Nothing leads to ${quoted(stray)}.`;
}

const MOVING = ['Task', 'Pass', 'Wait', 'Parallel', 'Map'];
const WORKING = ['Task', 'Parallel', 'Map'];

/** The types of state that take each field, for the fields that are often misplaced. */
const TAKEN_BY: Readonly<Record<string, readonly string[]>> = {
  Next: MOVING,
  End: MOVING,
  Retry: WORKING,
  Catch: WORKING,
  ResultSelector: WORKING,
  ResultPath: [...WORKING, 'Pass'],
  Parameters: [...WORKING, 'Pass'],
  Result: ['Pass'],
  Resource: ['Task'],
  TimeoutSeconds: ['Task'],
  Default: ['Choice'],
};

const OTHER_FIELDS =
  'Type Comment QueryLanguage Assign Credentials Choices Branches Error ErrorPath Cause CausePath ItemSelector ItemReader ItemBatcher ResultWriter Label MaxConcurrency MaxConcurrencyPath ToleratedFailureCount ToleratedFailureCountPath ToleratedFailurePercentage ToleratedFailurePercentagePath'.split(
    ' ',
  );

const JSONPATH_ONLY = ['InputPath', 'OutputPath', 'ResultPath', 'Parameters', 'ResultSelector', 'ItemsPath', 'Result'];
const JSONATA_ONLY = ['Arguments', 'Output', 'Items'];
const ALTERNATIVES = [
  ['TimeoutSeconds', 'TimeoutSecondsPath'],
  ['HeartbeatSeconds', 'HeartbeatSecondsPath'],
  ['Seconds', 'SecondsPath', 'Timestamp', 'TimestampPath'],
  ['ItemProcessor', 'Iterator'],
];

const FIELDS = [...Object.keys(TAKEN_BY), ...OTHER_FIELDS, ...JSONPATH_ONLY, ...JSONATA_ONLY, ...ALTERNATIVES.flat()];

/** AWS adds a field now and then, so only what is close to a known one is taken for a mistake. */
const meantBy = (key: string): string | undefined =>
  FIELDS.includes(key) ? undefined : (nearest(key, FIELDS) ?? FIELDS.find((known) => known === `${key}Seconds`));

function fieldFault({ fields, isJsonata }: State): Fault {
  const type = fields['Type'];
  if (!isFinal(type)) return undefined;
  const keys = Object.keys(fields).filter((key) => !isUnsure(fields[key]));
  const misspelt = keys.filter(isFinal).find(meantBy);
  if (misspelt) return `has ${quoted(misspelt)}, where ${meantBy(misspelt)} may be meant`;
  const misplaced = keys.find((key) => own(TAKEN_BY, key)?.includes(type) === false);
  if (misplaced) return `is of the type ${type.slice(0, 20)}, which takes no ${misplaced}`;
  const foreign = keys.find((key) => (isJsonata ? JSONPATH_ONLY : JSONATA_ONLY).includes(key));
  if (foreign) return `has ${foreign}, which its QueryLanguage lacks`;
  const clash = ALTERNATIVES.map((group) => group.filter((key) => keys.includes(key))).find(
    (given) => given.length > 1,
  );
  if (clash) return `has both ${listed(clash, 'and')}`;
  const isOpen = isUnsure(fields['Next']) || isUnsure(fields['End']);
  return MOVING.includes(type) && !isOpen && 'Next' in fields === isTrue(fields['End']) && 'needs either Next or End';
}

/** The values of keys that end in `.$`, at any depth. */
const pathsIn = (value: Json | undefined): Json[] =>
  listOf(value).flatMap((one) =>
    Object.entries(mapOf(one)).flatMap(([key, inner]) => (key.endsWith('.$') ? [inner] : pathsIn(inner))),
  );

function pathFault({ fields, isJsonata }: State): Fault {
  const paths = [
    ...['InputPath', 'OutputPath', 'ResultPath', 'ItemsPath'].flatMap((key) => listOf(fields[key])),
    ...mapsIn(fields['Choices']).flatMap((choice) => listOf(choice['Variable'])),
    ...['Parameters', 'ResultSelector', 'ItemSelector'].flatMap((key) => pathsIn(fields[key])),
  ];
  const stray = paths.filter(isFinal).find((path) => !/^\s*(?:\$|States\.)/.test(path));
  return !isJsonata && stray !== undefined && `has ${quoted(stray)} where a path belongs, which starts with $`;
}

function choiceFault({ fields }: State): Fault {
  const choices = mapsIn(fields['Choices']);
  if (choices.some((one) => !('Next' in one))) return 'has a choice without Next';
  const compares = (key: string): boolean => /^(?:String|Numeric|Boolean|Timestamp|Is)/.test(key);
  return (
    choices.some((one) => 'Variable' in one && Object.keys(one).filter(compares).length !== 1) &&
    'needs one comparison for each Variable'
  );
}

const OWN_ERROR =
  /^States\.(?:ALL|Timeout|HeartbeatTimeout|TaskFailed|Permissions|Runtime|DataLimitExceeded|ResultPathMatchFailure|ParameterPathFailure|QueryEvaluationError|BranchFailed|NoChoiceMatched|IntrinsicFailure|ExceedToleratedFailureThreshold|ItemReaderFailed|ResultWriterFailed|Http\.\S+)$/;

function handlerFault({ fields }: State): Fault {
  const lists = [mapsIn(fields['Retry']), mapsIn(fields['Catch'])];
  const errorsOf = (one: JsonObject): Json[] => listOf(one['ErrorEquals']);
  const stray = lists
    .flat()
    .flatMap(errorsOf)
    .filter(isFinal)
    .find((name) => name.startsWith('States.') && !OWN_ERROR.test(name));
  if (stray) return `names ${quoted(stray)}, which is no error of Step Functions`;
  const hidesOthers = (one: JsonObject, at: number, all: JsonObject[]): boolean =>
    errorsOf(one).includes('States.ALL') && (errorsOf(one).length > 1 || at < all.length - 1);
  if (lists.some((list) => list.some(hidesOthers))) return 'may have States.ALL only alone, and in the last place';
  if (mapsIn(fields['Catch']).some((one) => !('Next' in one))) return 'has a Catch without Next';
  return mapsIn(fields['Retry']).some((one) => Number(one['BackoffRate']) < 1) && 'has a BackoffRate below 1';
}

/** What the common integrations cannot do without. */
const REQUIRED: Readonly<Record<string, readonly string[]>> = {
  'lambda:invoke': ['FunctionName'],
  'sqs:sendMessage': ['QueueUrl', 'MessageBody'],
  'sns:publish': ['Message'],
  'dynamodb:putItem': ['TableName', 'Item'],
  'dynamodb:getItem': ['TableName', 'Key'],
  'states:startExecution': ['StateMachineArn'],
  'events:putEvents': ['Entries'],
  'ecs:runTask': ['TaskDefinition'],
  'glue:startJobRun': ['JobName'],
};

function taskFault({ fields }: State): Fault {
  const resource = fields['Resource'];
  if (isFinal(resource) && !resource.startsWith('arn:')) return 'needs an ARN as its Resource';
  const [, call = '', wait = ''] = /:states:::([\w:-]+)(\..+)?$/.exec(spelt(resource)) ?? [];
  if (/^aws-sdk:\w+:[A-Z]/.test(call)) return 'has to start the name of its action in lower case';
  if (wait.startsWith('.sync') && /^(?:lambda|sns|sqs|dynamodb|events|apigateway|aws-sdk):/.test(call))
    return 'cannot wait with .sync for this service';
  const given = fields['Parameters'] ?? fields['Arguments'] ?? {};
  const missing = isJsonObject(given) && own(REQUIRED, call)?.find((key) => !(key in given || `${key}.$` in given));
  return missing && `needs the parameter ${missing}`;
}

export const isDistributed = (flow: JsonObject): boolean => mapOf(flow['ProcessorConfig'])['Mode'] === 'DISTRIBUTED';

const shapeFault = ({ name, fields }: State): Fault =>
  (fields['Type'] === 'Map' && !fields['ItemProcessor'] && !fields['Iterator'] && 'needs an ItemProcessor') ||
  (isFinal(name) && name.length > 80 && 'has a name of more than 80 characters') ||
  (innerFlows(fields).some((flow) => isDistributed(flow) && !mapOf(flow['ProcessorConfig'])['ExecutionType']) &&
    'is distributed, and needs an ExecutionType');

/** A sentence about the first fault. */
export function definitionFault(definition: JsonObject): Fault {
  const states = statesIn(definition);
  for (const state of states)
    for (const faultOf of [fieldFault, pathFault, choiceFault, handlerFault, taskFault, shapeFault]) {
      const fault = faultOf(state);
      if (fault) return `The state ${quoted(state.name)} ${fault}.`;
    }
  const seen = new Set<string>();
  const twice = states.find(({ name }) => isFinal(name) && seen.size === seen.add(name).size);
  if (twice) return `Two states have the name ${quoted(twice.name)}.`;
  const top = states.filter(({ flow }) => flow === definition);
  return (
    [...new Set(states.map(({ flow }) => flow))].map(flowFault).find(Boolean) ??
    (top.length > 0 && !!waysIn(definition) && !top.some(({ fields }) => ends(fields)) && 'No state ends it.')
  );
}
