// Compares two versions of a stack, resource by resource, following changes along references.
import { textOf } from '../document/scalars.ts';
import { child, keySpan, nodeAt, type Path } from '../document/tree.ts';
import { usesOf, type Use } from '../resolve/uses.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { Causes, placeAt } from './causes.ts';
import { describeDifference, describePath } from './describe.ts';
import { differences, SECTIONS } from './differences.ts';
import { dataFlags, exportFlags, likelyRenames, nameFlags, policyFlags, retainPatch, securityFlags } from './flags.ts';
import { VERDICTS, type Certainty, type Flag, type Reason, type ResourceImpact, type Verdict } from './model.ts';
import { isSame, surelyDiffer } from '../resolve/normal-form.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { consequenceOf, requirementAt, verdictFor } from './requires.ts';
import { atMost, chainOf, isSurer, merged, startedBy, through, type Shift } from './shift.ts';
import type { Resource, Stack } from '../pipeline/stack.ts';

export type Types = ReadonlyMap<string, ResourceType>;

interface Cause {
  readonly path: Path;
  readonly shift: Shift;
  readonly verdict: Verdict;
  readonly message: string;
  readonly values?: Pick<Reason, 'before' | 'after'>;
}

/** How a resource's own id and attributes move. */
interface Movement {
  readonly replaced: Shift | undefined;
  readonly updated: Shift | undefined;
  readonly properties: ReadonlySet<unknown>;
  readonly outputs: Comparison | undefined;
}

const STABLE_ATTRIBUTE = /(?:Arn|ARN|Id|ID|Name|Url)$/;
const DOUBTS: Record<Certainty, string> = {
  certain: 'changes',
  possible: 'may change',
  unlikely: 'is read again, but is unlikely to change',
};

const worstFirst = <T extends { verdict: Verdict; certainty: Certainty }>(items: readonly T[]): T[] =>
  items.toSorted(
    (a, b) =>
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
      Number(isSurer(b.certainty, a.certainty)) - Number(isSurer(a.certainty, b.certainty)),
  );

export class Comparison {
  readonly impacts: ResourceImpact[] = [];
  readonly flags: Flag[] = [];
  unchanged = 0;
  private readonly before: Stack;
  private readonly after: Stack;
  private readonly types: Types;
  private readonly causes: Causes;
  private readonly movements = new Map<string, Movement>();

  constructor(
    before: Stack,
    after: Stack,
    types: Types,
    passed: (name: string) => Shift | undefined = () => undefined,
  ) {
    this.before = before;
    this.after = after;
    this.types = types;
    this.causes = new Causes(before, after, passed);
    const removed = [...before.resources.values()].filter(({ id }) => !after.resources.has(id));
    const added = [...after.resources.values()].filter(({ id }) => !before.resources.has(id));
    const renames = likelyRenames(removed, added);
    for (const resource of removed)
      this.comeOrGo('remove', resource, before, this.causes.presence(resource.id), renames.get(resource.id));
    for (const resource of added) this.comeOrGo('add', resource, after, this.causes.presence(resource.id));
    const needs = (id: string): string[] => usesOf(after.resources.get(id)?.resolved).map(({ name }) => name);
    for (const id of inDependencyOrder(after.resources.keys(), needs)) {
      const [old, next] = [before.resources.get(id), after.resources.get(id)];
      if (old && next) this.compare(old, next);
    }
    this.flags.push(
      ...exportFlags(
        before,
        after,
        (id) => (this.shiftAt(['Outputs', id], ['Value'])?.certainty ?? 'unlikely') !== 'unlikely',
      ),
    );
    this.impacts = worstFirst(this.impacts);
  }

  /** How the value at a path of a resource or output changes, directly or through what it refers to. */
  private shiftAt(entry: Path, path: Path): Shift | undefined {
    const [old, next] = [this.before, this.after].map(({ resolution }) => nodeAt(resolution.root, [...entry, ...path]));
    const written = [nodeAt(this.before.template, entry), nodeAt(this.after.template, entry)] as const;
    const direct = isSame(old, next) ? undefined : this.causes.at(entry, written, path, (use) => this.ofOutput(use));
    return merged([direct, ...usesOf(next).map((use) => this.ofUse(use))]);
  }

  private ofOutput({ name, attribute = '' }: Use): Shift | undefined {
    const output = /^Outputs\.(.+)/.exec(attribute)?.[1];
    const shift =
      output === undefined ? undefined : this.movements.get(name)?.outputs?.shiftAt(['Outputs', output], ['Value']);
    return (
      shift &&
      through(shift, { kind: 'output', name: `${this.after.prefix}${name}/${output}`, detail: DOUBTS[shift.certainty] })
    );
  }

  private ofResource(use: Use, { replaced, updated, properties, outputs }: Movement): Shift | undefined {
    const { name, attribute } = use;
    if (outputs && attribute?.startsWith('Outputs.')) return this.ofOutput(use);
    const place = placeAt(keySpan(child(this.after.template, 'Resources'), name));
    const link = (detail: string) => ({ kind: 'resource', name: this.after.prefix + name, detail, place }) as const;
    if (replaced) return through(replaced, link(replaced.certainty === 'certain' ? 'is replaced' : 'may be replaced'));
    if (!updated || attribute === undefined) return undefined;
    const isStable = STABLE_ATTRIBUTE.test(attribute) && !/Version|^Outputs\./.test(attribute);
    return through(
      atMost(updated, properties.has(attribute) ? 'certain' : isStable ? 'unlikely' : 'possible'),
      link(`is updated, and its ${attribute} is read`),
    );
  }

  private ofUse(use: Use): Shift | undefined {
    const movement = use.kind === 'name' ? this.movements.get(use.name) : undefined;
    const shift = movement
      ? this.ofResource(use, movement)
      : use.attribute === undefined
        ? this.causes.of(use)
        : undefined;
    return shift && (use.guards.length > 0 || use.partial ? atMost(shift, 'possible') : shift);
  }

  private propertyCauses(old: Resource, next: Resource): Cause[] {
    const type = this.types.get(next.type);
    const isResource = (name: string): boolean => this.after.resources.has(name) || this.before.resources.has(name);
    const found = new Map<string, Cause>();
    for (const difference of differences(old.resolved, next.resolved)) {
      const { path, before, after, undecided } = difference;
      const isSure = !undecided && (!before || !after || surelyDiffer(before, after, isResource));
      const origin = this.causes.at(['Resources', next.id], [old.node, next.node], path, (use) => this.ofOutput(use));
      const shift = atMost(origin, isSure ? 'certain' : 'possible');
      const kind = requirementAt(type, path, before, after);
      const doubt = undecided
        ? `may change: it rests on ${undecided}, which is undecided`
        : 'may change: part of it is known only at deploy time';
      const what = !isSure ? doubt : !before ? 'is added' : after ? 'changes' : 'is removed';
      const message = `${describePath(path)} ${what}. ${consequenceOf(kind, type, next.type)}`;
      found.set(describePath(path), {
        path,
        shift,
        verdict: verdictFor(kind, shift.certainty),
        message,
        values: describeDifference(difference),
      });
    }
    for (const use of usesOf(next.resolved)) {
      const shift = SECTIONS.includes(String(use.path[0])) ? this.ofUse(use) : undefined;
      const name = shift ? describePath(use.path) : '';
      const known = found.get(name);
      if (!shift || (known && !isSurer(shift.certainty, known.shift.certainty))) continue;
      const kind = requirementAt(type, use.path);
      const message = `${name} ${DOUBTS[shift.certainty]}, because it reads ${use.name}. ${consequenceOf(kind, type, next.type)}`;
      found.set(name, {
        path: use.path,
        shift,
        verdict: verdictFor(kind, shift.certainty),
        message,
        values: known?.values,
      });
    }
    return [...found.values()];
  }

  private compareChildren(id: string): Comparison | undefined {
    const [old, next] = [this.before, this.after].map((stack) => stack.children.get(id)?.stack);
    if (!old || !next) return undefined;
    const inner = new Comparison(old, next, this.types, (name) =>
      this.shiftAt(['Resources', id], ['Properties', 'Parameters', name]),
    );
    for (const impact of inner.impacts) this.impacts.push(impact);
    this.flags.push(...inner.flags);
    this.unchanged += inner.unchanged;
    return inner;
  }

  private compare(old: Resource, next: Resource): void {
    const { id } = next;
    const type = this.types.get(next.type);
    if (old.type !== next.type) {
      const shift = this.causes.at(['Resources', id], [old.node, next.node], ['Type'], () => undefined);
      const message = 'CloudFormation refuses to change the Type of a resource.';
      const cause: Cause = {
        path: ['Type'],
        shift,
        verdict: 'refused',
        message,
        values: { before: old.type, after: next.type },
      };
      return this.record(
        next,
        this.after,
        [cause],
        [{ code: 'type-changed', message: 'Give the new resource a logical id of its own.' }],
      );
    }
    const causes = this.propertyCauses(old, next);
    const changed = causes.filter(({ shift }) => shift.certainty !== 'unlikely').map(({ path }) => path);
    const outputs = this.compareChildren(id);
    if (outputs && outputs.impacts.length > 0)
      causes.push({ path: [], shift: startedBy(), verdict: 'modify', message: 'Resources inside this stack change.' });
    const mayGo = next.state === 'undecided' || old.state === 'undecided' ? this.causes.presence(id) : undefined;
    if (mayGo && mayGo.origins.length > 0) {
      const message = `It may be ${next.state === 'undecided' ? 'removed' : 'added'}: the condition ${next.condition ?? old.condition} is undecided.`;
      causes.push({
        path: ['Condition'],
        shift: atMost(mayGo, 'possible'),
        verdict: next.state === 'undecided' ? 'conditional' : 'modify',
        message,
      });
    }
    const replacing = causes.filter(
      ({ verdict, path }) => (verdict === 'replace' || verdict === 'conditional') && path[0] === 'Properties',
    );
    const replaced = merged(
      replacing.map(({ shift, verdict }) => (verdict === 'replace' ? shift : atMost(shift, 'possible'))),
    );
    const updating = causes.filter(({ path }) => path[0] === 'Properties');
    const properties = new Set(updating.map(({ path }) => path[1]));
    this.movements.set(id, { replaced, updated: merged(updating.map(({ shift }) => shift)), properties, outputs });
    if (causes.length === 0) {
      this.unchanged++;
      return;
    }

    const isAtRisk = replaced && replaced.certainty !== 'unlikely';
    const mayBeRemoved = causes.some(({ path, verdict }) => path[0] === 'Condition' && verdict === 'conditional');
    this.record(
      next,
      this.after,
      causes,
      [
        ...(isAtRisk
          ? [
              ...dataFlags(next, type, replaced.certainty === 'certain' ? 'replace' : 'conditional', false),
              ...nameFlags(old, next, type, changed),
            ]
          : []),
        ...(mayBeRemoved && !isAtRisk ? dataFlags(old, type, 'conditional', true) : []),
        ...policyFlags(old, next),
        ...securityFlags(next.type, type, changed),
      ],
      !isAtRisk,
    );
  }

  private comeOrGo(
    verdict: 'add' | 'remove',
    resource: Resource,
    stack: Stack,
    cause: Shift,
    renamedTo?: string,
  ): void {
    const type = this.types.get(resource.type);
    const shift = atMost(cause, resource.state === 'undecided' ? 'possible' : 'certain');
    const doubt = resource.state === 'undecided' ? `, if ${resource.condition} is true` : '';
    const message = `The resource is ${verdict === 'add' ? 'created' : 'removed'}${doubt}.`;
    const flags = [
      ...(verdict === 'remove' ? dataFlags(resource, type, verdict, true) : []),
      ...securityFlags(resource.type, type),
    ];
    if (renamedTo)
      flags.push({
        code: 'likely-rename',
        message: `It looks renamed to ${renamedTo}. A new logical id deletes the resource and makes another.`,
      });
    this.record(resource, stack, [{ path: [], shift, verdict, message }], flags, true);
    const nested = stack.children.get(resource.id)?.stack;
    const isKept = verdict === 'remove' && textOf(child(resource.resolved, 'DeletionPolicy'))?.startsWith('Retain');
    if (!nested || isKept) return;
    const inside = through(shift, {
      kind: 'resource',
      name: stack.prefix + resource.id,
      detail: verdict === 'add' ? 'is created' : 'is removed',
    });
    for (const inner of nested.resources.values()) this.comeOrGo(verdict, inner, nested, inside);
  }

  private record(
    resource: Resource,
    stack: Stack,
    causes: readonly Cause[],
    flags: readonly Flag[],
    isRemoved = false,
  ): void {
    const reasons = worstFirst(
      causes.map(({ path, shift, verdict, message, values }): Reason => ({
        property: describePath(path),
        verdict,
        certainty: shift.certainty,
        message,
        ...values,
        chain: chainOf(shift),
      })),
    );
    const dataLoss = flags.some(({ code }) => code === 'data-loss');
    const { id, type, node } = resource;
    const { verdict = 'modify', certainty = 'certain' } = reasons[0] ?? {};
    const section = child(stack.template, 'Resources');
    const isGone = verdict === 'remove' && !this.after.outcomes.has(id);
    const place = isGone ? undefined : placeAt(child(section, id) ? keySpan(section, id) : node.source);
    const retain = dataLoss && !stack.prefix ? retainPatch(resource, this.after, isRemoved) : undefined;
    this.impacts.push({
      id: stack.prefix + id,
      name: stack.prefix + id,
      type,
      verdict,
      certainty,
      dataLoss,
      reasons,
      flags,
      retain,
      place,
    });
  }
}
