// The resources of stacks that are read together, and the references between them.
import { addTo } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import { child, nodeAt, type Node } from '../document/tree/tree.ts';
import { childrenMadeBy, withDescendants, type Stack } from '../pipeline/stack.ts';
import { isSecret, knownText } from '../resolve/context.ts';
import { acrossSurveys, lookUp, signsOf } from './across-surveys.ts';
import {
  guardOf,
  siteIn,
  type Located,
  type Neighbours,
  type Resources,
  type Scope,
  type Site,
  type Survey,
} from './site.ts';
import { resourceNamedBy, valueOf } from './value.ts';
import { leavesIn, plainEntries, sitesAt } from './walk.ts';

export type { Neighbours };

/** A stack and those nested in it. */
interface Family {
  readonly scopes: Scope[];
  readonly resources: Map<string, Located>;
  readonly exports: Map<string, Site>;
}

const exportsOf = remembered(({ resolution, inStackSet }: Stack) =>
  plainEntries(resolution.root, 'Outputs').flatMap(([id, output]): { name: string; id: string; value: Node }[] => {
    const [written, value] = [nodeAt(output, ['Export', 'Name']), child(output, 'Value')];
    // Under an undecided condition, another output may be the one that has the name.
    const name = isSecret(written) || child(output, 'Condition') ? undefined : knownText(written);
    return name && value && !inStackSet ? [{ name, id, value }] : [];
  }),
);

const namesExportedBy = remembered((root: Stack) =>
  withDescendants(root).flatMap((stack) => exportsOf(stack).map(({ name }) => name)),
);

const exportersIn = remembered((neighbours: Neighbours) => {
  const exporters = new Map<string, string[]>();
  for (const [id, root] of neighbours) for (const name of namesExportedBy(root)) addTo(exporters, name, id);
  return exporters;
});

function familyOf(survey: Survey, root: Stack | undefined, lead: string): Family {
  const family: Family = { scopes: [], resources: new Map(), exports: new Map() };
  function enter(stack: Stack, nestedIn?: Site): Scope {
    const scope: Scope = { survey, stack, prefix: lead + stack.prefix, nestedIn, children: new Map(), resources: [] };
    family.scopes.push(scope);
    const around = nestedIn?.when ?? [];
    for (const { id, type, state, condition, resolved } of stack.resources.values()) {
      const when = state === 'undecided' ? [...around, guardOf(scope, condition ?? '', true)] : around;
      const site = { node: resolved, path: ['Resources', id], scope, above: nestedIn, key: id, when };
      const resource = { id: scope.prefix + id, type, site };
      family.resources.set(resource.id, resource);
      scope.resources.push(resource);
      for (const nested of childrenMadeBy(stack, id))
        if (nested.stack) scope.children.set(nested.id.slice(stack.prefix.length), enter(nested.stack, site));
    }
    for (const { name, id, value } of exportsOf(stack))
      family.exports.set(name, siteIn(scope, value, ['Outputs', id, 'Value']));
    return scope;
  }
  if (root) enter(root);
  return family;
}

const noteResource = lookUp('resource', (survey, id = '') => signsOf([survey.resources.get(id)?.site]));

class StackSurvey implements Survey {
  readonly scopes: readonly Scope[];
  readonly own: Resources;
  readonly neighbours: Neighbours;
  readings: Survey['readings'];
  private readonly root: Stack | undefined;
  private readonly exports: Family['exports'];
  private readonly entered = new Map<string, Family>();

  constructor(root: Stack | undefined, neighbours: Neighbours) {
    this.root = root;
    this.neighbours = neighbours;
    ({ scopes: this.scopes, resources: this.own, exports: this.exports } = familyOf(this, root, ''));
  }

  readonly resources: Survey['resources'] = {
    get: (id) => {
      noteResource(this, id);
      return this.own.get(id) ?? this.holderOf(id)?.resources.get(id);
    },
    has: (id) => this.resources.get(id) !== undefined,
    values: () => [...this.own.values(), ...[...this.neighbours.keys()].flatMap((id) => this.resourcesOf(id))],
  };

  resourcesOf(neighbour: string): Located[] {
    return [...(this.enter(neighbour)?.resources.values() ?? [])];
  }

  exported(name: string): Site | undefined {
    const exporters = exportersIn(this.neighbours).get(name);
    const last = exporters?.findLast((id) => this.neighbours.get(id) !== this.root);
    return (last === undefined ? this.exports : this.enter(last)?.exports)?.get(name);
  }

  scopeAt(prefix: string): Scope | undefined {
    return (this.holderOf(prefix)?.scopes ?? this.scopes).find((scope) => scope.prefix === prefix);
  }

  /** A stack's id may have a colon of its own, and a logical id has none. */
  private holderOf(id: string): Family | undefined {
    return id.includes(':') ? this.enter(id.slice(0, id.lastIndexOf(':'))) : undefined;
  }

  private enter(id: string): Family | undefined {
    const stack = this.neighbours.get(id);
    if (!stack || stack === this.root) return undefined;
    const family = this.entered.get(id) ?? familyOf(this, stack, `${id}:`);
    this.entered.set(id, family);
    return family;
  }
}

const ALONE: Neighbours = new Map();

/** A stack with its nested stacks. `neighbours` are the stacks that it can exchange exports with. */
export const surveyOf = (root: Stack | undefined, neighbours = ALONE): Survey => new StackSurvey(root, neighbours);

/** Those of one of its own stacks, without what is nested in that. */
export const resourcesIn = ({ scopes }: Survey, stack: Stack): readonly Located[] =>
  scopes.find((scope) => scope.stack === stack)?.resources ?? [];

/** The resource that a whole value names by `Ref` or `GetAtt`, also through parameters, outputs and imports. */
export const resourceAt = (site: Site): Located | undefined =>
  site.scope.survey.resources.get(resourceNamedBy(valueOf(site)) ?? '');

export interface Referrer {
  readonly resource: Located;
  /** The keys that lead to the reference from `Properties`, without indexes: `DefaultActions.TargetGroupArn`. */
  readonly route: string;
  readonly site: Site;
}

function routeTo(site: Site, top: Site): string[] {
  if (site === top || !site.above) return [];
  return [...routeTo(site.above, top), ...(typeof site.key === 'string' ? [site.key] : [])];
}

/** By the id of the resource that each names. */
const referencesOf = remembered((resource: Located) => {
  const found = new Map<string, Referrer[]>();
  for (const properties of sitesAt(resource.site, 'Properties'))
    for (const site of leavesIn(properties, false))
      if (site.node.kind !== 'scalar')
        for (const id of new Set(valueOf(site).holes.map((hole) => hole.resource)))
          if (id !== undefined) addTo(found, id, { resource, site, route: routeTo(site, properties).join('.') });
  return found;
});

const namesIn = acrossSurveys((resource) => [...referencesOf(resource).keys()]);

const namersIn = remembered(({ resources }: Survey) => {
  const namers = new Map<string, { resource: Located; names: readonly string[] }[]>();
  for (const resource of resources.values()) {
    const names = namesIn(resource);
    for (const id of names) addTo(namers, id, { resource, names });
  }
  return namers;
});

const noteReferrers = lookUp('referrers', (survey, id = '') => {
  const namers = namersIn(survey).get(id) ?? [];
  return [...signsOf(namers.map(({ resource }) => resource.site)), ...namers.map(({ names }) => names)];
});

const referrersTo = remembered(({ id, site }: Located): readonly Referrer[] =>
  (namersIn(site.scope.survey).get(id) ?? []).flatMap(({ resource }) => referencesOf(resource).get(id) ?? []),
);

/** Each property that names the resource, whole or as part of a text. */
export function referrersOf(target: Located): readonly Referrer[] {
  noteReferrers(target.site.scope.survey, target.id);
  return referrersTo(target);
}
