// The first half of an expansion: each SAM resource, and each thing that several share, becomes a part.
import { dialectOf } from '../../document/tree/dialect.ts';
import { isFunctionKey } from '../../document/tree/functions.ts';
import { own } from '../../document/tree/plain.ts';
import { warning } from '../../findings/problem.ts';
import { didYouMean } from '../../base/close-match.ts';
import { child, entriesOf, nodeAt, type Node } from '../../document/tree/tree.ts';
import { resourcesOf, typeNameOf } from '../../resource-types/resources.ts';
import { API_KINDS, implicitApi } from './api/implicit.ts';
import { expandRecordGroups } from './api/domain.ts';
import { expandSharedPlan, SHARED_PLAN_ID } from './api/usage-plan.ts';
import { attempt, emptyPart } from './attempt.ts';
import type { Editor } from './editor.ts';
import { readField, Field } from './field.ts';
import { checkGlobals, withGlobals } from './globals.ts';
import { legacyOrder } from './legacy-order.ts';
import type { Memory, Read } from './memory.ts';
import { noPosts, SAM_PREFIX, type Part, type Posts, type Route, type World } from './model.ts';
import { embeddedConnector } from './resources/connector.ts';
import { APPLICATION_ID, expandRolloutApplication } from './resources/rollout.ts';
import { PHASES, SAM_TYPES, type SamType } from './resources/table.ts';
import { check, literal, map, text, written } from './shape.ts';
import { Unit } from './unit.ts';

export type Inputs = Pick<World, 'root' | 'values' | 'unknownValues' | 'region' | 'managedPolicyPaths'>;

type Job = 'sections' | 'written' | 'implicit' | 'shared' | 'connectors' | `connector ${string}`;

function usesLegacyOrder(root: Node): boolean {
  const hasDefault = (api: Node | undefined): boolean => nodeAt(api, ['Auth', 'DefaultAuthorizer']) !== undefined;
  return (
    hasDefault(nodeAt(root, ['Globals', 'HttpApi'])) ||
    [...resourcesOf(root).values()].some((resource) => {
      const properties = child(resource, 'Properties');
      if (typeNameOf(resource) === `${SAM_PREFIX}HttpApi`) return hasDefault(properties);
      const events = [...entriesOf(child(properties, 'Events')).values()];
      return typeNameOf(resource) === `${SAM_PREFIX}Api` || events.some((event) => typeNameOf(event) === 'Api');
    })
  );
}

function expandResource(resource: Field, type: SamType, read: Read<World>, origin?: Field): Unit {
  if (resource.has('Properties')) check(resource.get('Properties'), written(map));
  check(resource.get('Condition'), literal(text));
  const unit = new Unit(withGlobals(resource, read), read, origin);
  check(unit.properties, type.properties);
  type.expand(unit);
  return unit;
}

export class Generation {
  /** In the order of their expansion. One that takes the place of a resource is kept under its id. */
  readonly parts = new Map<string, Part>();
  readonly world: World;
  private readonly memory: Memory<World, Part>;
  private readonly expanded: Map<string, Node>;
  private readonly names = new Map<string, string>();

  constructor(inputs: Inputs, memory: Memory<World, Part>) {
    const { root } = inputs;
    const resources = resourcesOf(root);
    const { extensions, macro } = dialectOf(root);
    this.memory = memory;
    this.expanded = new Map(resources);
    this.world = {
      ...inputs,
      written: resources,
      expanded: this.expanded,
      names: this.names,
      posts: noPosts(),
      usesLegacyOrder: usesLegacyOrder(root),
      isExtended: extensions,
      isRewritten: extensions || macro,
    };
    this.checkSections();
    if ([...this.parts.values()].every((part) => part.isExpanded)) this.expandAll();
  }

  private run(job: Job, id: string, work: (read: Read<World>) => Part): void {
    const key = `${job} ${id}`;
    const part = this.memory.recall(key, this.world, (read) => attempt(id, read, () => work(read)));
    this.parts.set(job === 'written' || job === 'implicit' ? id : key, part);
    for (const { id: generatedId, node } of part.resources) this.expanded.set(generatedId, node);
    for (const [name, target] of part.names) this.names.set(name, target);
    for (const channel of Object.keys(part.posts) as (keyof Posts)[])
      (this.world.posts[channel] as unknown[]).push(...part.posts[channel]);
  }

  private checkSections(): void {
    this.run('sections', 'Resources', (read) => {
      const section = (name: string): Field => readField(read, name, (world) => child(world.root, name));
      const [globals, mappings] = [section('Globals'), section('Mappings')];
      if (globals.node) checkGlobals(globals.node);
      if (mappings.node) check(mappings, written(map));
      check(section('Resources'), written(map)).needFilled();
      return emptyPart();
    });
  }

  private expandAll(): void {
    const { written: resources } = this.world;
    const implicitIds = Object.values(API_KINDS).map((kind) => kind.implicitId);
    const listed = [...new Set([...resources.keys(), ...implicitIds])];
    const ids = this.world.usesLegacyOrder ? legacyOrder(listed) : listed;
    const phaseOf = (id: string): SamType['phase'] => own(SAM_TYPES, typeNameOf(resources.get(id)))?.phase ?? 'others';
    for (const phase of PHASES) {
      for (const id of ids) {
        const implicit = (['Api', 'HttpApi'] as const).find((kind) => API_KINDS[kind].implicitId === id);
        if (implicit && phase !== 'functions' && this.world.posts.routes.some((route) => route.apiId === id)) {
          if (phase === 'apis') this.expandImplicit(implicit);
        } else if (resources.has(id) && phaseOf(id) === phase) this.expandWritten(id);
      }
    }
    for (const [id, resource] of resources) if (child(resource, 'Connectors')) this.expandEmbedded(id, resource);
    this.expandShared(
      APPLICATION_ID,
      (posts) => posts.rollouts,
      expandRolloutApplication,
      (first) => first.preference,
    );
    this.expandShared(
      SHARED_PLAN_ID,
      (posts) => posts.planMembers,
      expandSharedPlan,
      (first) => first.settings,
    );
    this.expandShared('RecordSetGroup', (posts) => posts.records, expandRecordGroups);
  }

  private expandWritten(id: string): void {
    const node = this.world.written.get(id);
    if (node?.kind === 'map' && !isFunctionKey(id) && !typeNameOf(node).startsWith(SAM_PREFIX)) return;
    this.run('written', id, (read) => {
      const resource = readField(read, id, (world) => world.written.get(id));
      if (isFunctionKey(id)) throw resource.unknown('may hold further SAM resources');
      const name = check(resource, written(map)).get('Type').needText();
      const type: SamType | undefined = own(SAM_TYPES, name);
      if (type) return expandResource(resource, type, read).finish();
      const reason = `${name} is not a known SAM type, so it is left as it is.${didYouMean(name, Object.keys(SAM_TYPES))}`;
      return emptyPart({ doubts: [{ id, reason, span: resource.span }] });
    });
  }

  private expandImplicit(kind: Route['kind']): void {
    const id = API_KINDS[kind].implicitId;
    this.run('implicit', id, (read) => {
      const routes = read((world) => world.posts.routes.filter((route) => route.apiId === id));
      const conditions = new Map<string, Node>();
      const resource = implicitApi({ conditions }, kind, routes);
      const unit = expandResource(resource, SAM_TYPES[`${SAM_PREFIX}${kind}`], read, routes[0]?.event);
      const shadowed = readField(read, id, (world) => world.written.get(id));
      if (shadowed.node)
        unit.findings.push(
          warning('sam', `SAM puts the API that it makes for events in place of "${id}".`, shadowed.span),
        );
      return { ...unit.finish(), conditions: new Map([...conditions, ...unit.conditions]) };
    });
  }

  private expandEmbedded(sourceId: string, source: Node): void {
    const connectorsIn = (read: Read<World>): Field =>
      readField(read, sourceId, (world) => world.written.get(sourceId)).get('Connectors');
    this.run('connectors', sourceId, (read) => {
      check(connectorsIn(read), written(map));
      const unlisted = {
        id: sourceId,
        apply: (resource: Editor) => resource.put(resource.get('Connectors'), undefined),
      };
      return emptyPart({ posts: { ...noPosts(), amendments: [unlisted] } });
    });
    for (const name of entriesOf(child(source, 'Connectors')).keys()) {
      const id = sourceId + name;
      this.run(`connector ${name}`, id, (read) => {
        const entry = connectorsIn(read).get(name);
        if (read((world) => world.written.has(id))) throw entry.refusal(`gets the logical id "${id}", which is taken`);
        return expandResource(
          embeddedConnector(sourceId, entry),
          SAM_TYPES[`${SAM_PREFIX}Connector`],
          read,
          entry,
        ).finish();
      });
    }
  }

  private expandShared<Post>(
    id: string,
    select: (posts: Posts) => readonly Post[],
    expand: (unit: Unit, posts: readonly Post[]) => void,
    originOf?: (first: Post) => Field,
  ): void {
    const [first] = select(this.world.posts);
    if (!first) return;
    this.run('shared', id, (read) => {
      const unit = new Unit(new Field(undefined, id), read, originOf?.(first));
      expand(
        unit,
        read((world) => select(world.posts)),
      );
      return unit.finish();
    });
  }
}
