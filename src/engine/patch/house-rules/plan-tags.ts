// Works out the writes that give one resource some tags, in its type's own form and through any `If`.
import { argumentOf, callOf, FN } from '../../document/tree/functions.ts';
import { fromPlain } from '../../document/tree/plain.ts';
import { isNull, textOf } from '../../document/tree/scalars.ts';
import {
  child,
  itemsOf,
  listNode,
  mapNode,
  stringNode,
  type ListNode,
  type Node,
  type Path,
} from '../../document/tree/tree.ts';
import { isNoValue, noValueNode } from '../../resolve/context.ts';
import type { Tagging } from '../../resource-types/model.ts';
import { typeNameOf } from '../../resource-types/resources.ts';

export type Tags = ReadonlyMap<string, Node>;

/** A place in the resource, and what is there now. */
interface Spot {
  readonly path: Path;
  readonly node: Node | undefined;
}

export interface TagWrite extends Spot {
  readonly value: Node;
}

export interface TagPlan {
  readonly writes: TagWrite[];
  /** Where tags belong, but what stands there cannot be entered. */
  readonly closed: Spot[];
}

const below = ({ node, path }: Spot, step: string | number): Spot => ({
  node: child(node, step),
  path: [...path, step],
});

const isEmpty = ({ node }: Spot): boolean => !node || isNull(node) || isNoValue(node);

function branchesOf(spot: Spot): Spot[] {
  if (itemsOf(argumentOf(spot.node, FN.If)).length !== 3) return [spot];
  return [1, 2].flatMap((branch) => branchesOf(below(below(spot, FN.If), branch)));
}

/** One level of the way to the tags: what to write where nothing is, and how to add to what is there. */
interface Level {
  readonly fresh: Node | undefined;
  /** False if the node is not of a kind that it can add to. */
  readonly enter: (spot: Spot, node: Node) => boolean;
}

class Planner implements TagPlan {
  readonly writes: TagWrite[] = [];
  readonly closed: Spot[] = [];
  private readonly tags: Tags;
  private readonly tagging: Tagging;
  private readonly ignoresCase: boolean;

  constructor(tags: Tags, tagging: Tagging, ignoresCase: boolean) {
    this.tags = tags;
    this.tagging = tagging;
    this.ignoresCase = ignoresCase;
  }

  visit(spot: Spot, { fresh, enter }: Level): void {
    for (const branch of branchesOf(spot)) {
      if (fresh && isEmpty(branch)) this.writes.push({ ...branch, value: fresh });
      else if (!branch.node || callOf(branch.node) || !enter(branch, branch.node)) this.closed.push(branch);
    }
  }

  under(key: string, inner: Level): Level {
    return {
      fresh: inner.fresh && mapNode([[key, inner.fresh]]),
      enter: (spot, node) => {
        // An include beside the other keys may bring this one.
        if (node.kind !== 'map' || (!child(node, key) && child(node, FN.Transform))) return false;
        this.visit(below(spot, key), inner);
        return true;
      },
    };
  }

  property(): Level {
    const { form } = this.tagging;
    if (form === 'items') return this.under('Items', this.tagSet());
    if (form === 'each') return this.eachItem();
    return form === 'specification' ? this.specification() : this.tagSet();
  }

  private eachItem(): Level {
    return {
      fresh: undefined,
      enter: (spot, node) => {
        for (const item of this.itemsAt(spot)) this.visit(item, this.under('Tags', this.tagSet()));
        return node.kind === 'list';
      },
    };
  }

  private specification(): Level {
    const [{ resourceType = '' }, tagged] = [this.tagging, this.under('Tags', this.tagSet())];
    const value = mapNode([
      ['ResourceType', stringNode(resourceType)],
      ['Tags', this.tagList()],
    ]);
    return {
      fresh: listNode([value]),
      enter: (spot, node) => {
        if (node.kind !== 'list') return false;
        const own = this.itemsAt(spot).filter((item) => textOf(child(item.node, 'ResourceType')) === resourceType);
        for (const item of own) this.visit(item, tagged);
        if (own.length === 0) this.writes.push({ ...below(spot, node.items.length), value });
        return true;
      },
    };
  }

  private itemsAt(spot: Spot): Spot[] {
    return itemsOf(spot.node)
      .flatMap((_, at) => branchesOf(below(spot, at)))
      .filter((item) => !isEmpty(item));
  }

  /** Some types take any JSON, so the form that the template has chosen is kept. */
  private tagSet(): Level {
    return {
      fresh: this.tagging.form === 'map' ? mapNode(this.tags) : this.tagList(),
      enter: (spot, node) => {
        if (node.kind === 'list') this.addToList(spot, node);
        if (node.kind === 'map') for (const [key, value] of this.tags) this.writes.push({ ...below(spot, key), value });
        return node.kind !== 'scalar';
      },
    };
  }

  private tagItem(key: string, value: Node): Node {
    const propagation = this.tagging.form === 'propagated' ? [['PropagateAtLaunch', fromPlain(true)] as const] : [];
    return mapNode([['Key', stringNode(key)], ['Value', value], ...propagation]);
  }

  private tagList(): Node {
    return listNode(Array.from(this.tags, ([key, value]) => this.tagItem(key, value)));
  }

  /** Whichever way the conditions fall, the list must end up with each key exactly once. */
  private addToList(spot: Spot, list: ListNode): void {
    const items = list.items.map((_, at) => branchesOf(below(spot, at)));
    const folded = (text: string | undefined): string | undefined => (this.ignoresCase ? text?.toLowerCase() : text);
    let end = items.length;
    for (const [key, value] of this.tags) {
      const hasKey = ({ node }: Spot): boolean => folded(textOf(child(node, 'Key'))) === folded(key);
      const holders = items.filter((branches) => branches.some(hasKey));
      const [twins, branches] = [holders.flat().filter(hasKey), holders.flat()];
      const isAlwaysThere = holders.some((holder) => holder.every(hasKey));
      const canFill = holders.length === 1 && branches.every((branch) => hasKey(branch) || isEmpty(branch));
      if (isAlwaysThere || canFill) {
        for (const twin of twins) this.writes.push({ ...below(twin, 'Value'), value });
        for (const gap of canFill ? branches.filter(isEmpty) : [])
          this.writes.push({ ...gap, value: this.tagItem(key, value) });
      } else {
        for (const twin of twins) this.writes.push({ ...twin, value: noValueNode() });
        this.writes.push({ ...below(spot, end++), value: this.tagItem(key, value) });
      }
    }
  }
}

/** The paths start at the resource. */
export function planTags(resource: Node, tagging: Tagging, tags: Tags): TagPlan {
  // IAM refuses two keys that differ only in case.
  const planner = new Planner(tags, tagging, /^AWS::IAM::(?:Role|User)$/.test(typeNameOf(resource)));
  planner.visit(below({ node: resource, path: [] }, 'Properties'), planner.under(tagging.property, planner.property()));
  return planner;
}
