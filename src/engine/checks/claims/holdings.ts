// Who holds what in a survey, and which holdings are in each other's way.
import { addTo } from '../../base/collections.ts';
import { blockCovers } from '../../query/ranges.ts';
import { ask } from '../../query/settings.ts';
import { upFrom, type Guard, type Located, type Site } from '../../query/site.ts';
import { fixed, resourceNamedBy, valueOf, type Value } from '../../query/value.ts';
import { allAt, sitesAt } from '../../query/walk.ts';
import type { ResourceType } from '../../resource-types/model.ts';
import type { Claim } from './model.ts';
import { claimsOf } from './table.ts';

export interface Holding {
  readonly claim: Claim;
  readonly resource: Located;
  /** The route of `claim.on` that it stands at, without the `*`s. */
  readonly property: string;
  readonly value: Value;
  readonly within: readonly Value[];
  readonly heldFor: Value | undefined;
  /** Equal for holdings that may clash, also in two versions of a stack. */
  readonly key: string;
}

/** These differ from stack to stack, though they are written alike. */
const OWN_NAME = /\$\{AWS::Stack(?:Name|Id)\}/g;

function spelled({ text, site }: Value): string {
  return text.replaceAll(OWN_NAME, (hole) => hole + site.scope.prefix);
}

/** A resource is the same one whether it is named by its `Ref`, its ARN or its id. */
export function identityOf(value: Value): string {
  const resource = resourceNamedBy(value);
  return resource && /\.\w*(?:Arn|Id|Name)\}$/.test(value.text) ? `\${${resource}}` : spelled(value);
}

function valueNear(held: Site, top: Site, routes: string): Value {
  const [choices = '', byDefault = ''] = routes.split('=');
  for (const above of upFrom(held.above)) {
    for (const route of choices.split('|')) {
      const [site] = allAt(above, route, false);
      if (site) return valueOf(site);
    }
    if (above === top) break;
  }
  return fixed(held, byDefault);
}

const poolOf = (type: string, { on, pool = `${type} ${on}` }: Claim): string => pool;

function holdingsBy(resource: Located, claim: Claim): Holding[] {
  const { kind, on, when, spelling = String } = claim;
  function held(value: Value, route: string, top: Site): Holding[] {
    if (value.text === '' || (when && !ask((read) => when(read(top))))) return [];
    const within = (claim.within?.match(/\S+/g) ?? []).map((routes) => valueNear(value.site, top, routes));
    const text = claim.isBlock && value.holes.length === 0 ? '' : kind === 'name' ? spelled(value) : identityOf(value);
    const where = [poolOf(resource.type, claim), resource.site.scope.stack.inStackSet, ...within.map(identityOf)];
    const meant = claim.standsFor && ask((read) => claim.standsFor?.(read(top)));
    if (claim.standsFor && meant === undefined) return [];
    const key = JSON.stringify([...where, meant ?? spelling(text)]);
    const heldFor = claim.heldFor && ask((read) => claim.heldFor?.(read(top)));
    const property = route.replaceAll('.*', '');
    return claim.heldFor && !heldFor ? [] : [{ claim, resource, property, value, within, heldFor, key }];
  }
  if (on === '') return held(fixed(resource.site, resource.type), on, resource.site);
  return sitesAt(resource.site, 'Properties').flatMap((top) =>
    on.split(' ').flatMap((route) => allAt(top, route).flatMap((site) => held(valueOf(site), route, top))),
  );
}

const contradict = (a: readonly Guard[], b: readonly Guard[]): boolean =>
  a.some((one) => b.some(({ key, value }) => key === one.key && value !== one.value));

function areRivals({ claim, value: a }: Holding, { value: b }: Holding): boolean {
  const overlaps = !claim.isBlock || blockCovers(a.text, b.text) || blockCovers(b.text, a.text);
  return overlaps && !contradict(a.site.when, b.site.when);
}

/** Whether two rivals hold it for different ones. Nothing where that is not known. */
export function areHeldApart({ heldFor: a }: Holding, { heldFor: b }: Holding): boolean | undefined {
  if (!a || !b) return true;
  if (identityOf(a) === identityOf(b)) return false;
  const areNamed = [a, b].every((one) => one.holes.length === 0 || resourceNamedBy(one));
  return (areNamed && a.label === b.label) || undefined;
}

/** Reads only the resources that compete for what is asked about. */
export class Holdings {
  private readonly resources: readonly Located[];
  private readonly types: ReadonlyMap<string, ResourceType>;
  private readonly claims = new Map<string, readonly Claim[]>();
  private readonly held = new Map<Located, Holding[]>();
  private readonly pools = new Map<string, Map<string, Holding[]>>();

  /** A type that `types` lacks claims only what its service's rows say. */
  constructor(resources: readonly Located[], types: ReadonlyMap<string, ResourceType>) {
    this.resources = resources;
    this.types = types;
  }

  of(resource: Located | undefined): Holding[] {
    if (!resource) return [];
    const holdings = this.held.get(resource) ?? this.claimsOf(resource).flatMap((claim) => holdingsBy(resource, claim));
    this.held.set(resource, holdings);
    return holdings;
  }

  /** Those that hold the same, in the order of the resources. The holding may be of another survey. */
  *rivalsOf(holding: Holding): Generator<Holding> {
    const alike = this.pool(poolOf(holding.resource.type, holding.claim)).get(holding.key);
    for (const other of alike ?? []) if (areRivals(holding, other)) yield other;
  }

  private claimsOf({ type }: Located): readonly Claim[] {
    const claims = this.claims.get(type) ?? claimsOf(type, this.types.get(type));
    this.claims.set(type, claims);
    return claims;
  }

  private pool(name: string): ReadonlyMap<string, readonly Holding[]> {
    const known = this.pools.get(name);
    if (known) return known;
    const byKey = new Map<string, Holding[]>();
    for (const resource of this.resources) {
      const isIn = (claim: Claim): boolean => poolOf(resource.type, claim) === name;
      if (this.claimsOf(resource).some(isIn))
        for (const holding of this.of(resource)) if (isIn(holding.claim)) addTo(byKey, holding.key, holding);
    }
    this.pools.set(name, byKey);
    return byKey;
  }
}
