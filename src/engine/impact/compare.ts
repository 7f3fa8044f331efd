// Compares two versions of a stack, resource by resource, and its nested stacks with it.
import { namesOf } from '../base/records.ts';
import { child, mapNode, type Node } from '../document/tree/tree.ts';
import { childrenMadeBy, type Resource, type Stack } from '../pipeline/stack.ts';
import { STACK_SET_TYPE } from '../pipeline/stack-set.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { usesOf } from '../resolve/uses.ts';
import { dependenciesOf } from '../resource-types/resources.ts';
import { retentionOf } from '../review/retention.ts';
import { collisionEffect, Collisions } from './collisions.ts';
import { nameOf, placeOfResource, subjectOf } from './describe.ts';
import { isLikely, propertiesOf, propertyEffects, versionsOf, type Effect } from './effects.ts';
import { exportChanges, exportsGone, type ExportChange } from './exports.ts';
import { dataFlags, likelyRenames, policyFlags, securityFlags } from './flags.ts';
import { impactOf, oneRowEach } from './impacts.ts';
import type { Flag, Remedy, ResourceImpact } from './model.ts';
import { Movements } from './movements.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { verdictIf } from './outcome.ts';
import { Progress, type Types } from './progress.ts';
import { retainPatch } from './retain.ts';
import { protectionFlags, sideEffectFlags } from './rules/side-effects.ts';
import { atMost, merged, startedBy, through, type Shift } from './shift.ts';
import { stackSetUpdate } from './stack-set-update.ts';
import { withUndone } from './undone.ts';
import { withUnpublished } from './unpublished.ts';

const nameKept = ({ verdict, message }: Effect): Flag => ({
  code: 'name-kept',
  message:
    verdict === 'refused'
      ? 'Once nothing is in its way, the update replaces it.'
      : `If it is replaced, that fails. ${message}`,
});

export class Comparison {
  readonly impacts: ResourceImpact[] = [];
  readonly exports: ExportChange[] = [];
  /** The stacks that a stack set makes in further accounts or units. */
  readonly spread: Stack[] = [];
  unchanged = 0;
  private readonly root: string;
  private readonly types: Types;
  readonly progress: Progress;
  private readonly collisions: Collisions;

  constructor(before: Stack, after: Stack, types: Types, neighbours: Neighbourhood) {
    this.root = after.file;
    this.types = types;
    this.progress = new Progress(before, after, types, neighbours);
    this.collisions = new Collisions(this.progress);
    this.compareStack(new Movements(before, after, () => undefined));
    this.impacts = withUndone(withUnpublished(oneRowEach(this.impacts), this.progress), this.progress);
  }

  private compareStack(movements: Movements): void {
    const { before, after, causes } = movements;
    const removed = [...before.resources.values()].filter(({ id }) => !after.resources.has(id));
    const added = [...after.resources.values()].filter(({ id }) => !before.resources.has(id));
    const renames = likelyRenames(removed, added);
    for (const resource of removed) {
      const renamed = renames.get(resource.id);
      this.remove(resource, before, causes.presence(resource.id), after, renamed && nameOf(after, renamed));
    }
    for (const id of inDependencyOrder(after.resources.keys(), (one) => needsOf(after.resources.get(one)?.resolved))) {
      const [old, next] = [before.resources.get(id), after.resources.get(id)];
      if (old && next) this.compare(old, next, movements);
    }
    for (const resource of added) this.add(resource, movements, causes.presence(resource.id));
    this.exports.push(...exportChanges(movements));
  }

  private compareChildren(id: string, outer: Movements): Movements | undefined {
    const [old, next] = [outer.before, outer.after].map((stack) => stack.children.get(id)?.stack);
    if (!old || !next) return undefined;
    const inner = outer.inside(id, old, next);
    this.compareStack(inner);
    return inner;
  }

  /** Compares the stacks that stay, and gives what the set's own row has to say of those that go. */
  private compareStackSet(set: Resource, outer: Movements, replaced: Shift | undefined): Effect[] {
    const { kept, dropped, added } = stackSetUpdate(set.id, outer, replaced);
    for (const [old, next] of kept) this.compareStack(outer.inside(set.id, old, next));
    const name = nameOf(outer.after, set);
    for (const { stack, shift, where } of added) {
      if (!stack) continue;
      this.addAll(stack, through(shift, { kind: 'resource', name, detail: `is deployed to ${where}` }), true);
      this.spread.push(stack);
    }
    return dropped.map(({ stack, shift, where }) => {
      const isSure = shift.certainty === 'certain';
      if (stack)
        this.removeAll(
          stack,
          through(shift, { kind: 'resource', name, detail: `${isSure ? 'leaves' : 'may leave'} ${where}` }),
        );
      const message = `Its stacks in ${where} ${isSure ? 'are' : 'may be'} deleted.`;
      // Where its template is at hand, the resources speak for themselves.
      const outcome = stack ? ({ verdict: 'modify' } as const) : verdictIf(isSure, 'remove');
      return { path: ['Properties', 'StackInstancesGroup'], shift, message, ...outcome };
    });
  }

  private compare(old: Resource, next: Resource, movements: Movements): void {
    if (old.type !== next.type) return this.retype(old, next, movements);
    const { before, after } = movements;
    const type = this.types.get(next.type);
    const effects = propertyEffects(old, next, movements, this.progress);
    const changed = effects.filter(isLikely).map(({ path }) => path);
    const replaced = merged(
      effects.flatMap(({ verdict, risk, shift }) =>
        verdict === 'replace' ? shift : risk === 'replace' ? atMost(shift, 'possible') : [],
      ),
    );
    const updating = effects.filter(({ path }) => path[0] === 'Properties');
    this.progress.note(after.prefix + next.id, replaced, updating);
    const { length } = this.impacts;
    const outputs = this.compareChildren(next.id, movements);
    if (next.type === STACK_SET_TYPE) effects.push(...this.compareStackSet(next, movements, replaced));
    const updated = merged(updating.map(({ shift }) => shift));
    movements.note(next.id, { replaced, updated, properties: propertiesOf(updating.filter(isLikely)), outputs });
    if (this.impacts.length > length)
      effects.push({ path: [], shift: startedBy(), verdict: 'modify', message: 'Resources inside this stack change.' });
    effects.push(...this.switching(old, next, movements));
    if (effects.length === 0) {
      this.unchanged++;
      return;
    }

    const isAtRisk = replaced !== undefined;
    const isReplaced = replaced?.certainty === 'certain';
    const collision = isAtRisk ? this.collisions.of(next, movements, true) : undefined;
    const inPlace =
      !isReplaced && changed.some(([, name]) => name !== 'Tags')
        ? this.collisions.of(next, movements, false)
        : undefined;
    const claiming = updating.filter(({ path }) => path[1] === inPlace?.holding.property.split('.')[0]);
    const cause = merged(claiming.map(({ shift }) => shift)) ?? updated;
    if (inPlace && cause) effects.push(collisionEffect(inPlace, cause));
    const clash = replaced && collision && collisionEffect(collision, replaced);
    // Where the replacement itself is in doubt, that is the news, and the flag tells what would follow.
    if (clash && isReplaced) effects.push({ ...clash, ...(clash.risk && { verdict: 'replace', risk: undefined }) });
    const ending = effects.find(({ verdict, risk }) => (risk ?? verdict) === 'remove');
    const ended = ending?.path[0] === 'Condition' ? old : unprotected(old);
    const flags: Flag[] = [
      ...(isAtRisk && !isRead(before, old)
        ? dataFlags(next, type, 'replaced', isReplaced && clash?.verdict !== 'refused')
        : []),
      ...(clash ? [nameKept(clash)] : []),
      ...(!isAtRisk && ending ? dataFlags(ended, type, 'removed', ending.verdict === 'remove') : []),
      ...(isAtRisk && retentionOf(next, 'UpdateReplacePolicy') !== 'retained' ? protectionFlags(old) : []),
      ...(isReplaced ? [] : sideEffectFlags(next.type, versionsOf(old, next, updating, movements, this.progress))),
      ...policyFlags(old, next),
      ...securityFlags(next.type, type, changed),
    ];
    // No policy keeps what is lost in place.
    const remedy = () => (isAtRisk || ending ? retainPatch(next, before, after, this.root, !isAtRisk) : undefined);
    this.record(next, after, effects, flags, remedy);
  }

  private retype(old: Resource, next: Resource, { after, causes }: Movements): void {
    const path = ['Type'];
    const difference = { path, oldPath: path, before: child(old.node, 'Type'), after: child(next.node, 'Type') };
    const shift = causes.at(['Resources', next.id], [old.node, next.node], difference, () => undefined);
    const message = 'CloudFormation refuses to change the Type of a resource.';
    const effect: Effect = {
      path,
      shift,
      verdict: 'refused',
      refusal: { kind: 'type' },
      message,
      shown: { before: old.type, after: next.type },
    };
    const flag: Flag = { code: 'type-changed', message: 'Give the new resource a logical id of its own.' };
    this.record(next, after, [effect], [flag]);
  }

  /** What an undecided condition that changes may do. */
  private switching(old: Resource, next: Resource, { causes }: Movements): Effect[] {
    const mayGo = next.state === 'undecided';
    const cause = mayGo || old.state === 'undecided' ? causes.presence(next.id) : undefined;
    if (!cause?.origins.length) return [];
    const message = `It may be ${mayGo ? 'removed' : 'added'}: the condition ${next.condition ?? old.condition} is undecided.`;
    const outcome = mayGo ? ({ verdict: 'conditional', risk: 'remove' } as const) : ({ verdict: 'modify' } as const);
    return [{ path: ['Condition'], shift: atMost(cause, 'possible'), message, ...outcome }];
  }

  /** In an account or region that `isNewGround`, nothing of the old version is in the way. */
  private add(resource: Resource, movements: Movements, cause: Shift, isNewGround = false): void {
    const { after } = movements;
    const type = this.types.get(resource.type);
    const effect = presenceEffect('add', resource, cause);
    const collision = isNewGround ? undefined : this.collisions.of(resource, movements, true);
    const effects = collision ? [effect, collisionEffect(collision, effect.shift)] : [effect];
    this.record(resource, after, effects, securityFlags(resource.type, type));
    const inside = through(effect.shift, { kind: 'resource', name: nameOf(after, resource), detail: 'is created' });
    for (const { stack } of childrenMadeBy(after, resource.id)) if (stack) this.addAll(stack, inside, isNewGround);
  }

  private addAll(stack: Stack, cause: Shift, isNewGround: boolean): void {
    const still = new Movements(stack, stack, () => undefined);
    for (const resource of stack.resources.values()) this.add(resource, still, cause, isNewGround);
  }

  private removeAll(stack: Stack, cause: Shift): void {
    for (const resource of stack.resources.values()) this.remove(resource, stack, cause);
    this.exports.push(...exportsGone(stack, cause));
  }

  /** `after` is the new version of the stack, unless that goes too. */
  private remove(resource: Resource, before: Stack, cause: Shift, after?: Stack, renamedTo?: string): void {
    const type = this.types.get(resource.type);
    const effect = presenceEffect('remove', resource, cause);
    const rename = `It looks renamed to ${renamedTo}. A new logical id deletes the resource and makes another. A plan can keep it: see "cfn-tailor plan".`;
    const flags: Flag[] = [
      // The resources of a nested stack speak for themselves.
      ...(isRead(before, resource) ? [] : dataFlags(resource, type, 'removed', cause.certainty === 'certain')),
      ...(retentionOf(resource, 'DeletionPolicy') === 'retained' ? [] : protectionFlags(resource)),
      ...securityFlags(resource.type, type),
      ...(renamedTo ? [{ code: 'likely-rename', message: rename } as const] : []),
    ];
    const left = after?.outcomes.get(resource.id);
    const place = after && left && placeOfResource(after, left);
    this.record(
      resource,
      before,
      [effect],
      flags,
      () => after && retainPatch(resource, before, after, this.root, true),
      { place },
    );
    if (retentionOf(resource, 'DeletionPolicy') === 'retained') return;
    const inside = through(effect.shift, { kind: 'resource', name: nameOf(before, resource), detail: 'is removed' });
    for (const { stack } of childrenMadeBy(before, resource.id)) if (stack) this.removeAll(stack, inside);
  }

  private record(
    resource: Resource,
    stack: Stack,
    effects: readonly Effect[],
    flags: readonly Flag[],
    remedy?: () => Remedy | undefined,
    { place }: Pick<ResourceImpact, 'place'> = { place: placeOfResource(stack, resource) },
  ): void {
    const impact = impactOf({ ...subjectOf(stack, resource), place }, effects, flags);
    this.impacts.push(
      impact.dataLoss && !stack.isInline && resource.type !== STACK_SET_TYPE
        ? { ...impact, retain: remedy?.() }
        : impact,
    );
  }
}

const needsOf = (resource: Node | undefined): string[] => [...namesOf(usesOf(resource)), ...dependenciesOf(resource)];

/** Whether a resource makes stacks, and their template is at hand. */
function isRead(stack: Stack, { id }: Resource): boolean {
  const children = childrenMadeBy(stack, id);
  return children.length > 0 && children.every((nested) => nested.stack);
}

/** A stack set's own `DeletionPolicy` does not keep the stacks that it drops. */
const unprotected = (set: Resource): Resource => ({ ...set, resolved: mapNode([]) });

function presenceEffect(verdict: 'add' | 'remove', { state, condition }: Resource, cause: Shift): Effect {
  const doubt = state === 'undecided' ? `, if ${condition} is true` : '';
  const message = `The resource is ${verdict === 'add' ? 'created' : 'removed'}${doubt}.`;
  return { path: [], shift: atMost(cause, doubt ? 'possible' : 'certain'), verdict, message };
}
