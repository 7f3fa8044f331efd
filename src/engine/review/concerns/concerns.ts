import { groupedBy } from '../../base/collections.ts';
import { CONCERN_CODES, type ConcernCode } from '../../findings/codes/concerns.ts';
import type { Statement } from '../access/statement.ts';
import { explained } from '../explain.ts';
import type { Concern } from '../model.ts';
import { someOf } from '../text.ts';
import { shown, type Value } from '../../query/value.ts';
import { findAdmins } from './admin.ts';
import { findCode } from './code.ts';
import { findEscalations } from './escalation.ts';
import { findExternalTrust, findPublic } from './outsiders.ts';
import { findOpenPorts } from './ports.ts';
import { findRemoteContent } from './remote.ts';
import type { Search, Sighting, AccessInAccount } from './sighting.ts';

const SEARCHES: Readonly<Record<ConcernCode, Search>> = {
  admin: findAdmins,
  escalation: findEscalations,
  'external-trust': findExternalTrust,
  public: findPublic,
  'open-port': findOpenPorts,
  'runs-code': findCode,
  'remote-content': findRemoteContent,
};

function unknownParts(value: Value): string[] {
  const holes = value.holes.filter(({ source, text }) => source !== 'own' && value.text.includes(text));
  return (holes.length > 0 ? holes : [value]).map(({ text }) => shown({ text, secret: value.secret }, 100));
}

const doubtsOf = ({ sites, statement, around = [], unknown = [] }: Sighting): string[] => [
  ...new Set([
    ...unknown.flatMap(unknownParts),
    ...[...sites, ...around, statement?.site]
      .flatMap((site) => site?.when ?? [])
      .map(({ name }) => `the condition ${name}`),
  ]),
];

function messageOf(sighting: Sighting): string {
  const doubts = doubtsOf(sighting);
  if (doubts.length === 0) return sighting.message(true);
  return `${sighting.message(false)} That depends on ${someOf(doubts)}, which ${doubts.length > 1 ? 'are' : 'is'} not known here.`;
}

const causeOf = ({ message }: Sighting, { resources }: AccessInAccount): string =>
  message(true)
    .replaceAll(/(?<=[\s{(]|^)\w[\w/-]*/g, (word) => (resources.has(word) ? '…' : word))
    .replaceAll(/…(?:, …)*(?: and \d+ more)?/g, '…');

/** Sightings that say the same of one resource are one concern. */
function concernsFor(code: ConcernCode, subject: AccessInAccount, indexes: ReadonlyMap<Statement, number>): Concern[] {
  const groups = groupedBy(SEARCHES[code](subject), (sighting) => `${sighting.resource} ${messageOf(sighting)}`);
  return groups.map((all) => {
    const [first] = all;
    const statements = all.flatMap(({ statement }) => statement ?? []);
    const around = [...statements.map(({ site }) => site), ...all.flatMap((sighting) => sighting.around ?? [])];
    return {
      code,
      resource: first.resource,
      message: messageOf(first),
      cause: causeOf(first, subject),
      certain: doubtsOf(first).length === 0,
      grants: statements.flatMap((statement) => indexes.get(statement) ?? []),
      ...explained(
        all.flatMap(({ sites }) => sites),
        around,
      ),
    };
  });
}

/** Worst first, and within a code the certain ones first. `listed` holds the statements that are the review's grants. */
export function concernsOf(subject: AccessInAccount, listed: readonly Statement[]): Concern[] {
  const indexes = new Map(listed.map((statement, index) => [statement, index]));
  return CONCERN_CODES.flatMap((code) =>
    concernsFor(code, subject, indexes).sort((a, b) => Number(b.certain) - Number(a.certain)),
  );
}
