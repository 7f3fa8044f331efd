// The parts of an update that the forecast cannot look into, and which of them change.
import { child, keysOf, nodeAt } from '../document/tree/tree.ts';
import type { NotChecked } from '../findings/problem.ts';
import { fieldOf, withDescendants, type Resource, type Stack } from '../pipeline/stack.ts';
import { surveyOf } from '../query/survey.ts';
import { isSame } from '../resolve/normal-form.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { isCustom } from '../resource-types/resources.ts';
import { transformsOf } from '../review/macros.ts';
import { placeOfResource } from './describe.ts';
import type { ForecastGap, Reason, ResourceImpact } from './model.ts';

const ROTATION = 'AWS::SecretsManager::RotationSchedule';

/** One version of a stack, with its nested stacks. */
class Side {
  readonly stacks: readonly Stack[];
  readonly resources = new Map<string, { readonly stack: Stack; readonly resource: Resource }>();

  constructor(root: Stack | undefined) {
    this.stacks = root ? withDescendants(root) : [];
    for (const stack of this.stacks)
      for (const resource of stack.resources.values())
        this.resources.set(stack.prefix + resource.id, { stack, resource });
  }

  at(prefix: string): Stack | undefined {
    return this.stacks.find((stack) => stack.prefix === prefix);
  }
}

/** The settings of a nested stack or a stack set that do not reach what its template makes, or only tag it. */
const HARMLESS =
  /^Properties\.(?:Tags|NotificationARNs|TimeoutInMinutes|Description|OperationPreferences|ManagedExecution)\b/;

function reachesInside({ property, verdict, certainty }: Reason, type: string): boolean {
  const isSetting = type.startsWith('AWS::CloudFormation::Stack') && HARMLESS.test(property);
  const isAttribute = /^(?:$|Metadata\b|Condition$|\w+Policy\b)/.test(property);
  return certainty !== 'unlikely' && (isAttribute ? verdict !== 'modify' : !isSetting);
}

/** A macro is given every parameter, and an included file may read any. */
const valuesDiffer = (old: Stack, next: Stack): boolean =>
  next.form.fields.some(({ id }) => fieldOf(old, id)?.text !== fieldOf(next, id)?.text);

const templatesDiffer = ({ template: old }: Stack, { template: next }: Stack): boolean =>
  keysOf(old, next).some((key) => key !== 'Description' && !isSame(child(old, key), child(next, key)));

/** The resources that a macro can rewrite. Nothing if it is given the whole template. */
function reachOf(id: string, stack: Stack): string[] | undefined {
  const name = id.slice(stack.prefix.length);
  if (name.startsWith('AWS::SecretsManager-'))
    return [...stack.resources.values()].flatMap((one) => (one.type === ROTATION ? stack.prefix + one.id : []));
  const [scope] = surveyOf(stack).scopes;
  const owners = (scope ? transformsOf(scope) : []).flatMap((use) => (use.name === name ? use.owner : []));
  return owners.length > 0 && !owners.includes(id) ? owners : undefined;
}

const keyOf = ({ code, id }: NotChecked): string => `${code} ${id}`;

export class UnreadParts {
  private readonly before: Side;
  private readonly after: Side;
  private readonly impacts: ReadonlyMap<string, ResourceImpact>;

  constructor(before: Stack | undefined, after: Stack | undefined, impacts: readonly ResourceImpact[]) {
    this.before = new Side(before);
    this.after = new Side(after);
    this.impacts = new Map(impacts.map((impact) => [impact.id, impact]));
  }

  /** What the pipeline could not read on either side, and the resources whose type hides what they do. */
  gaps(types: ReadonlyMap<string, ResourceType>): ForecastGap[] {
    const [olds, news] = [this.before, this.after].map(
      ({ stacks }) =>
        new Map(stacks.flatMap(({ prefix, notChecked }) => notChecked.map((gap) => [keyOf(gap), { gap, prefix }]))),
    );
    const ofPipeline = Array.from(new Map([...(olds ?? []), ...(news ?? [])]), ([key, { gap, prefix }]) => {
      const told = news?.has(key) ? gap : { ...gap, place: undefined, reason: `In the baseline: ${gap.reason}` };
      return this.judged(told, this.changeBehind(gap, prefix, olds?.has(key) !== news?.has(key)));
    });
    return [...ofPipeline, ...this.ofTypes(types)];
  }

  /** One copy of a nested template cannot stand for two addresses. `edited` are those whose address is written anew. */
  sharedCopies(): Record<'all' | 'edited', ForecastGap[]> {
    const gaps = new Map<string, ForecastGap>();
    for (const stack of this.after.stacks)
      for (const [key, next] of stack.children) {
        const old = this.before.at(stack.prefix)?.children.get(key);
        const [was, is] = [old?.stack?.document.file, next.stack?.document.file];
        if (!was || !is || old?.wanted === next.wanted || was.name !== is.name || was.text !== is.text) continue;
        const reason = `Its template has another address, but both versions were read from "${is.name}".`;
        gaps.set(next.owner, this.judged({ code: 'nested-stack', id: next.owner, reason }, 'changed'));
      }
    const addressIn = (side: Side, id: string) =>
      nodeAt(side.resources.get(id)?.resource.node, ['Properties', 'TemplateURL']);
    const all = [...gaps.values()];
    return { all, edited: all.filter(({ id }) => !isSame(addressIn(this.before, id), addressIn(this.after, id))) };
  }

  private ofTypes(types: ReadonlyMap<string, ResourceType>): ForecastGap[] {
    return [...new Map([...this.before.resources, ...this.after.resources])].flatMap(([id, { stack, resource }]) => {
      const { type } = resource;
      if (types.has(type) || isCustom(type) || type.startsWith('AWS::Serverless::')) return [];
      const [change, isModule] = [this.changeOf(id), type.endsWith('::MODULE')];
      // A module can change in the registry while the template stays as it is.
      if (!change && !isModule) return [];
      const reason = isModule
        ? 'The resources of a module are in the registry.'
        : 'Its type is not known, so neither is what it holds or grants.';
      const place = this.after.resources.has(id) ? placeOfResource(stack, resource) : undefined;
      return this.judged({ code: 'resource-type', id, reason, place }, change);
    });
  }

  private judged(gap: NotChecked, change: ForecastGap['change']): ForecastGap {
    const type = (this.after.resources.get(gap.id) ?? this.before.resources.get(gap.id))?.resource.type;
    return { ...gap, type, change, reason: change ? `${gap.reason} It is ${change} in this update.` : gap.reason };
  }

  private changeOf(id: string): ForecastGap['change'] {
    const impact = this.impacts.get(id);
    if (impact && !this.before.resources.has(id)) return 'added';
    const isKept = impact?.verdict === 'remove' && impact.flags.some(({ code }) => code === 'data-kept');
    return !isKept && impact?.reasons.some((reason) => reachesInside(reason, impact.type)) ? 'changed' : undefined;
  }

  /** What is read on one side only cannot be shown to be the same. */
  private changeBehind({ code, id }: NotChecked, prefix: string, isOneSided: boolean): ForecastGap['change'] {
    const [was, is] = [this.before.resources.get(id), this.after.resources.get(id)];
    const owner = is ?? was;
    // SAM's notes about a resource that it did expand hide nothing.
    if (code === 'limit' || (code === 'sam' && owner && !owner.resource.type.startsWith('AWS::Serverless::')))
      return undefined;
    if (owner && !(was && is)) return this.changeOf(id);
    const [old, next] = [this.before.at(prefix), this.after.at(prefix)];
    if (!old) return 'added';
    if (!next || isOneSided) return 'changed';
    if (owner) return this.changeOf(id) ?? (code === 'include' && valuesDiffer(old, next) ? 'changed' : undefined);
    const reach = code === 'macro' ? reachOf(id, next) : undefined;
    if (reach) {
      const takesValues = !id.includes('AWS::SecretsManager-');
      const changes = reach.map((inner) => this.changeOf(inner));
      return changes.includes('changed') || (takesValues && valuesDiffer(old, next))
        ? 'changed'
        : changes.find(Boolean);
    }
    return valuesDiffer(old, next) || templatesDiffer(old, next) ? 'changed' : undefined;
  }
}
