// CloudFormation makes new resources before it deletes old ones, so nothing can take what an old one still holds.
import { earlierRival } from '../checks/claims/check-claims.ts';
import { areHeldApart, Holdings, type Holding } from '../checks/claims/holdings.ts';
import { claimsOf } from '../checks/claims/table.ts';
import { fieldOf, type Resource, type Stack } from '../pipeline/stack.ts';
import { awaitedBy, rootOf } from '../query/order.ts';
import type { Located } from '../query/site.ts';
import { resourceNamedBy, valuesAt } from '../query/value.ts';
import { usesOf } from '../resolve/uses.ts';
import { retentionOf } from '../review/retention.ts';
import { localCodeOf } from './deploy-time.ts';
import { nameOf } from './describe.ts';
import type { Effect } from './effects.ts';
import type { Certainty, Party } from './model.ts';
import type { Movements } from './movements.ts';
import { verdictIf } from './outcome.ts';
import type { Progress } from './progress.ts';
import { atMost, isSurer, type Shift } from './shift.ts';

export interface Collision {
  readonly holding: Holding;
  readonly other: Party;
  /** What a person calls it. Absent where that is the resource's own predecessor. */
  readonly holder: string | undefined;
  readonly isCertain: boolean;
}

const STANDING: Readonly<Record<Party['fate'], string>> = {
  stays: 'keeps it',
  added: 'is made with it too',
  removed: 'still exists at that point',
  replaced: 'still exists at that point',
  retained: 'is retained, and keeps it outside the stack',
  'lets-go': 'may not have given it up by then',
};

function wayRound({ holding: { claim, property }, other, holder, isCertain }: Collision): string {
  if (!holder || claim.kind === 'content') return claim.wayRound ?? `Change the ${property} too.`;
  if (other.fate === 'added') return 'Only one of them can be made.';
  if (other.fate === 'lets-go' && !other.stack && !isCertain)
    return `Add DependsOn: ${other.id}, or free it in an earlier update.`;
  if (other.fate === 'retained')
    return 'Choose another, or move the retained resource in place of making a new one: "cfn-tailor plan" writes the steps.';
  if (other.stack && other.fate !== 'stays')
    return `Deploy ${other.stack} first. To move the resource and keep it, see "cfn-tailor plan".`;
  return claim.wayRound ?? 'Choose another, or free it in an earlier update.';
}

function messageOf(collision: Collision): string {
  const { holding, other, holder } = collision;
  const what = holding.claim.kind === 'content' ? 'content' : holding.property || 'place';
  const fault = holder
    ? `Its ${what} is taken by ${holder}, which ${STANDING[other.fate]}.`
    : `It keeps its ${what}, and the new one is made while the old one exists.`;
  return [fault, holding.claim.says, wayRound(collision)].filter(Boolean).join(' ');
}

export function collisionEffect(collision: Collision, shift: Shift): Effect {
  const { holding, other, holder, isCertain } = collision;
  const refusal = { kind: holder ? 'taken' : 'kept', claim: holding.claim.kind, others: [other] } as const;
  const effect = {
    path: holding.property ? ['Properties', ...holding.property.split('.')] : [],
    message: messageOf(collision),
    refusal,
  };
  const isSure = isCertain && shift.certainty === 'certain';
  return { ...effect, shift: isSure ? shift : atMost(shift, 'possible'), ...verdictIf(isSure, 'refused') };
}

const surest = (all: readonly (Certainty | undefined)[]): Certainty =>
  all.reduce<Certainty>((best, one) => (one && isSurer(one, best) ? one : best), 'unlikely');

const resourceOf = ({ site }: Located): Resource | undefined => site.scope.stack.resources.get(String(site.key));

export class Collisions {
  private readonly progress: Progress;
  private held: readonly [before: Holdings, after: Holdings] | undefined;

  constructor(progress: Progress) {
    this.progress = progress;
  }

  /** What stands in the way of a resource that `isMade`, or else of what it newly claims in place. */
  of(resource: Resource, movements: Movements, isMade: boolean): Collision | undefined {
    const { types } = this.progress;
    if (claimsOf(resource.type, types.get(resource.type)).length === 0) return undefined;
    this.held ??= [
      new Holdings(this.progress.contenders('before'), types),
      new Holdings(this.progress.contenders('after'), types),
    ];
    const [before, after] = this.held;
    const self = this.progress.after.resources.get(movements.after.prefix + resource.id);
    const old = movements.before === movements.after ? undefined : this.predecessor(movements.before, resource);
    const deletesFirst = types.get(resource.type)?.deletesFirst === true;
    const found = after.of(self).flatMap((holding): Collision[] => {
      const isAnew = this.renewal(holding, movements);
      const rivals = isAnew === 'certain' ? [] : [...before.rivalsOf(holding)];
      const kept = rivals.find((one) => one.resource === old);
      if (kept && !isMade && this.conflict(kept, holding) === false) return [];
      const standing = rivals
        .filter((one) => one.resource !== old || (isMade && !deletesFirst))
        .flatMap((one) => this.against(one, holding, one.resource === old, isAnew === 'unlikely') ?? []);
      const twin = standing.length > 0 || holding.claim.isDoubtful ? undefined : this.twinOf(holding, after);
      return twin ? [twin] : standing;
    });
    return found.find(({ isCertain }) => isCertain) ?? found[0];
  }

  private predecessor({ prefix }: Stack, { id }: Resource): Located | undefined {
    return this.progress.before.resources.get(prefix + id);
  }

  /** Another resource of the new version that claims the same. */
  private twinOf(holding: Holding, after: Holdings): Collision | undefined {
    const twin = earlierRival(after, holding);
    if (!twin) return undefined;
    const { id } = twin.resource;
    const isCertain = twin.value.site.when.length === 0;
    return { holding, other: { id, fate: 'added' }, holder: id, isCertain };
  }

  /** How sure it is that what is claimed is something else than before, although it is written alike. */
  private renewal(holding: Holding, movements: Movements): Certainty {
    const values = [...(holding.claim.standsFor ? [] : [holding.value]), ...holding.within];
    return surest([
      ...values.map(({ site }) =>
        site.scope.stack === movements.after ? movements.within(site.node)?.certainty : undefined,
      ),
      ...values.map((value) => this.progress.replacementIn(value)),
      holding.claim.contentWithout && this.newContent(holding, holding.claim.contentWithout),
    ]);
  }

  private newContent({ value, resource }: Holding, without: readonly string[]): Certainty {
    const id = resourceNamedBy(value);
    const source = this.progress.after.resources.get(id ?? '');
    if (!source || rootOf(source.site.scope) !== rootOf(resource.site.scope)) return 'possible';
    // Code under a new key is the same code if an old version vouches for the same hash.
    const [hash] = valuesAt(resource.site, 'Properties', 'CodeSha256');
    const hashes = this.progress.before.resources
      .values()
      .filter(
        ({ type, site }) =>
          type === resource.type &&
          valuesAt(site, 'Properties', 'FunctionName').some((one) => resourceNamedBy(one) === id),
      )
      .flatMap(({ site }) => valuesAt(site, 'Properties', 'CodeSha256'));
    const isSameCode = hash?.holes.length === 0 && hashes.length > 0 && hashes.every(({ text }) => text === hash.text);
    const isStored = usesOf(source.site.node).some(
      ({ name }) => fieldOf(source.site.scope.stack, name)?.parameter.isStored,
    );
    const isLocal = localCodeOf(source.site.scope.stack).some((path) => path.startsWith(`${source.id}.`));
    return surest([
      this.progress.changeOf(source.id, isSameCode ? [...without, 'Code'] : without),
      isStored || (isLocal && !isSameCode) ? 'possible' : undefined,
    ]);
  }

  /** Whether two holdings of the same thing exclude each other. Nothing where that is not known. */
  private conflict(old: Holding, next: Holding): boolean | undefined {
    const apart = areHeldApart(old, next);
    const replacement = next.heldFor && this.progress.replacementIn(next.heldFor);
    if (apart !== false || !replacement) return apart;
    return replacement === 'certain' || undefined;
  }

  private against(old: Holding, holding: Holding, isSelf: boolean, isSameThing: boolean): Collision | undefined {
    const conflict = this.conflict(old, holding);
    const other = this.partyOf(old, isSelf);
    const successor = this.progress.after.resources.get(old.resource.id);
    const isFreedFirst = other.fate === 'lets-go' && successor && awaitedBy(holding.resource).has(successor);
    if (conflict === false || isFreedFirst) return undefined;
    const isOpen = [old, holding].some(({ value, resource }) => value.site.when.length > resource.site.when.length);
    // Stacks are deployed one by one, so a neighbour that lets go of it may do so in time.
    const isKept = !other.stack || other.fate === 'stays' || other.fate === 'retained';
    const isThere = isSelf || (resourceOf(old.resource)?.state === 'created' && isKept);
    const named = resourceOf(old.resource);
    const name = named ? nameOf(old.resource.site.scope.stack, named) : other.id;
    const holder = isSelf ? undefined : name + (other.stack ? ` in the stack ${other.stack}` : '');
    // Old versions may stand in a template that deploys, but an update publishes no new one of the same.
    const isGuess = holding.claim.isDoubtful === true && holding.claim.kind !== 'content';
    const isRace = other.fate === 'lets-go' && successor && !this.waitsFor(successor, holding.resource);
    const isCertain = isSameThing && conflict === true && isThere && !isOpen && !isGuess && !isRace;
    return { holding, other, holder, isCertain };
  }

  /** Whether a holder cannot let go before the taker is done: it depends on it, or needs what it has, through any others. */
  private waitsFor(holder: Located, taker: Located): boolean {
    const [before, after] = this.held ?? [];
    const waiting = new Set([holder]);
    for (const one of waiting) {
      if (one === taker || awaitedBy(one).has(taker)) return true;
      for (const holding of after?.of(one) ?? [])
        for (const rival of before?.rivalsOf(holding) ?? []) {
          const next = this.progress.after.resources.get(rival.resource.id);
          if (next && this.conflict(rival, holding) !== false) waiting.add(next);
        }
    }
    return false;
  }

  private partyOf(old: Holding, isSelf: boolean): Party {
    const { resource } = old;
    const lead = rootOf(resource.site.scope).prefix;
    const where = { id: resource.id.slice(lead.length), ...(lead && { stack: lead.slice(0, -1) }) };
    const successor = this.progress.after.resources.get(resource.id);
    const deployed = resourceOf(resource);
    if (isSelf) return { ...where, fate: 'replaced' };
    if (!successor)
      return {
        ...where,
        fate: deployed && retentionOf(deployed, 'DeletionPolicy') === 'retained' ? 'retained' : 'removed',
      };
    const isFixed = this.progress.types.get(resource.type)?.properties[old.property]?.updateRequires === 'replacement';
    const holdsOn = [...(this.held?.[1].rivalsOf(old) ?? [])].some((one) => one.resource === successor);
    const isReplaced = this.progress.replacementOf(resource.id) !== undefined || (isFixed && !holdsOn);
    return { ...where, fate: isReplaced ? 'replaced' : holdsOn ? 'stays' : 'lets-go' };
  }
}
