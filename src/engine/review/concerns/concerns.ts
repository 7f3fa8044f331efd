import { explained } from '../explain.ts';
import { CONCERN_CODES, type Concern, type ConcernCode } from '../model.ts';
import { someOf } from '../text.ts';
import { shown, type Value } from '../value.ts';
import { findCode } from './code.ts';
import { findExternalTrust, findPublic } from './outsiders.ts';
import { findOpenPorts } from './ports.ts';
import { findAdmins, findEscalations } from './power.ts';
import { findRemoteContent } from './remote.ts';
import type { Search, Sighting, Subject } from './sighting.ts';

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

function concernOf(code: ConcernCode, { resource, message, sites, around = [], unknown = [] }: Sighting): Concern {
  const conditions = [...sites, ...around].flatMap(({ when }) => when.map(({ name }) => `the condition ${name}`));
  const doubts = [...new Set([...unknown.flatMap(unknownParts), ...conditions])];
  const certain = doubts.length === 0;
  const doubt = certain
    ? ''
    : ` That depends on ${someOf(doubts)}, which ${doubts.length > 1 ? 'are' : 'is'} not known here.`;
  return { code, resource, message: message(certain) + doubt, certain, ...explained(sites, around) };
}

/** Worst first, and within a code the certain ones first. */
export function concernsOf(subject: Subject): Concern[] {
  return CONCERN_CODES.flatMap((code) => {
    const concerns = new Map<string, Concern>();
    for (const concern of SEARCHES[code](subject).map((sighting) => concernOf(code, sighting))) {
      const key = `${concern.resource} ${concern.message}`;
      const earlier = concerns.get(key);
      concerns.set(
        key,
        earlier
          ? {
              ...earlier,
              chain: [
                ...earlier.chain,
                ...concern.chain.filter(
                  (next) => !earlier.chain.some(({ kind, name }) => kind === next.kind && name === next.name),
                ),
              ],
            }
          : concern,
      );
    }
    return [...concerns.values()].sort((a, b) => Number(b.certain) - Number(a.certain));
  });
}
