// What `--fail-on` can hold an update to, and what exempts from it.
import { groupedBy } from '../base/collections.ts';
import { matchesGlob } from '../base/glob.ts';
import { isAtLeast, VERDICTS, type Forecast, type ForecastGap, type ResourceImpact, type Verdict } from './model.ts';
import { labelOf, VERDICT_LABELS } from './words.ts';

export const GATES = [...VERDICTS, 'data-loss', 'access', 'export', 'unchecked', 'risk'] as const;
export type Gate = (typeof GATES)[number];
type SimpleGate = Exclude<Gate, 'risk'>;

export interface Exemption {
  /** Without one, it exempts from the verdicts, except `refused`. */
  readonly gate?: Gate | undefined;
  /** A glob over ids, construct paths and types. */
  readonly resource: string;
}

export interface GateFailure {
  readonly gate: Gate;
  /** The resource, output or nested stack at fault. */
  readonly id: string;
  readonly text: string;
  /** `text`, with the gate. */
  readonly message: string;
  /** The narrowest gate to accept it under. Absent for what cannot be accepted. */
  readonly narrowest?: Gate | undefined;
}

/** `GLOB` or `GATE=GLOB`. Nothing if the gate is unknown or the glob is empty. */
export function exemptionOf(text: string): Exemption | undefined {
  const [, name, resource = ''] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
  const gate = GATES.find((known) => known === name);
  return resource !== '' && (gate || name === undefined) ? { gate, resource } : undefined;
}

interface Objection {
  readonly id: string;
  readonly text: string;
  /** The gates whose exemptions lift it, the narrowest first. `undefined` stands for the exemption without a gate. */
  readonly liftedBy: readonly (Gate | undefined)[];
}

const liftersOf = (gate: SimpleGate): (Gate | undefined)[] =>
  gate !== 'refused' && VERDICTS.some((verdict) => verdict === gate) ? [gate, undefined] : [gate];

type Test = (forecast: Forecast) => Omit<Objection, 'liftedBy'>[];

const atLeast =
  (threshold: Verdict): Test =>
  ({ resources }) =>
    resources
      .filter(({ verdict }) => isAtLeast(verdict, threshold))
      .map((impact) => ({ id: impact.id, text: `${impact.name}: ${labelOf(impact)}` }));

const TESTS: Readonly<Record<SimpleGate, Test>> = {
  refused: atLeast('refused'),
  remove: atLeast('remove'),
  replace: atLeast('replace'),
  conditional: atLeast('conditional'),
  interrupt: atLeast('interrupt'),
  modify: atLeast('modify'),
  add: atLeast('add'),
  'data-loss': ({ resources }) =>
    resources.filter(({ dataLoss }) => dataLoss).map(({ id, name }) => ({ id, text: `${name}: its data is at risk` })),
  // A policy that could not be read may grant anything.
  access: ({ access, notChecked }) => [
    ...access.gained.map(({ resource: id }) => ({ id, text: `${id}: access is gained` })),
    ...access.mayChange.map(({ resource: id }) => ({ id, text: `${id}: access may change` })),
    ...notChecked
      .filter(({ code }) => code === 'policy')
      .map(({ id }) => ({ id, text: `${id}: a changed policy could not be read` })),
  ],
  export: ({ flags }) =>
    flags.map(({ id = '', code }) => ({
      id,
      text: `${id}: its export ${code === 'export-removed' ? 'goes' : 'changes'}`,
    })),
  unchecked: ({ notChecked, assumed }) => [
    ...notChecked.filter(({ code }) => code !== 'limit').map(({ id }) => ({ id, text: `${id}: not checked` })),
    ...(assumed.includes('values') ? [{ id: 'Parameters', text: 'The deployed values were only assumed' }] : []),
  ],
};

/** Behind an unread part that changes, anything may happen. One that is new can harm nothing that exists. */
const asksAbout = (gate: SimpleGate, { change }: ForecastGap): boolean =>
  gate !== 'unchecked' && (change === 'changed' || (change === 'added' && gate === 'access'));

function objectionsOf(gate: SimpleGate, forecast: Forecast): Objection[] {
  const unread = forecast.notChecked
    .filter((gap) => asksAbout(gate, gap))
    .map(({ id, change }) => ({ id, text: `${id}: it is ${change}, and what it holds was not read` }));
  return [...TESTS[gate](forecast), ...unread].map((objection) => ({ ...objection, liftedBy: liftersOf(gate) }));
}

/** Every release is meant to make a new one of these. */
export const RELEASED_ANEW = new Set([
  'AWS::ApiGateway::Deployment',
  'AWS::ApiGatewayV2::Deployment',
  'AWS::AutoScaling::LaunchConfiguration',
  'AWS::ECS::TaskDefinition',
  'AWS::Lambda::LayerVersion',
  'AWS::Lambda::LayerVersionPermission',
  'AWS::Lambda::Permission',
  'AWS::Lambda::Version',
]);

/** By its reasons, because a refusal would hide the replacement that follows once it is out of the way. */
function endsOf({ id, name, type, dataLoss, reasons }: ResourceImpact): Objection[] {
  if (RELEASED_ANEW.has(type)) return [];
  return reasons.flatMap(({ verdict, risk, certainty }) => {
    const end = risk ?? verdict;
    if ((end !== 'remove' && end !== 'replace') || certainty === 'unlikely') return [];
    const text = `${name}: ${risk ? 'may be ' : ''}${VERDICT_LABELS[end]}`;
    return { id, text, liftedBy: [...(dataLoss ? ['data-loss' as const] : []), ...liftersOf(end), verdict] };
  });
}

const PARTS_OF_RISK = ['refused', 'data-loss', 'access', 'export', 'unchecked'] as const;

const risksOf = (forecast: Forecast): Objection[] =>
  [...forecast.resources.flatMap(endsOf), ...PARTS_OF_RISK.flatMap((gate) => objectionsOf(gate, forecast))].map(
    (objection) => ({ ...objection, liftedBy: [...objection.liftedBy, 'risk'] }),
  );

/** Nothing exempts from a limit, behind which anything may lie, and only `refused` from a refusal. */
export function gateFailures(
  forecast: Forecast,
  gates: readonly Gate[],
  exemptions: readonly Exemption[] = [],
): GateFailure[] {
  const impacts = new Map(forecast.resources.map((impact) => [impact.id, impact]));
  const unreadTypes = new Map(forecast.notChecked.map(({ id, type }) => [id, type]));
  function isLifted({ id, liftedBy }: Objection, by = exemptions): boolean {
    const { name = id, type = unreadTypes.get(id) ?? id, verdict } = impacts.get(id) ?? {};
    const given = by
      .filter(({ resource }) => [id, name, type].some((text) => matchesGlob(resource, text)))
      .map(({ gate }) => gate);
    const isOfVerdict = liftedBy.includes(undefined) || liftedBy.includes('refused');
    if (verdict === 'refused' && isOfVerdict && !given.includes('refused')) return false;
    return given.some((gate) => liftedBy.includes(gate));
  }
  const limits = forecast.notChecked
    .filter(({ code }) => code === 'limit')
    .map(({ id }): Objection => ({ id, text: `${id}: past a limit, so not checked`, liftedBy: [] }));
  return [...new Set(gates)].flatMap((gate) => {
    const objections = [...(gate === 'risk' ? risksOf(forecast) : objectionsOf(gate, forecast)), ...limits];
    const standing = objections.filter((one) => !isLifted(one));
    // Several parts of `risk` may object in the same words.
    return groupedBy(standing, ({ text }) => text).map((alike) => {
      const [{ id, text, liftedBy }] = alike;
      const narrowest = liftedBy.find(
        (lifter) => lifter !== 'refused' && alike.every((one) => isLifted(one, [{ gate: lifter, resource: id }])),
      );
      return { gate, id, text, message: `${text}, and --fail-on is ${gate}.`, narrowest };
    });
  });
}
