// project ─ for each stack and environment → the pipeline, with imports taken from the other stacks
import { addTo } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import { takingTurns } from '../base/turns.ts';
import { own } from '../document/tree/plain.ts';
import type { Finding } from '../findings/problem.ts';
import { isDeployment, UNNAMED_ENVIRONMENT } from '../model/deployment.ts';
import type { Values } from '../model/environment.ts';
import type { Project, ProjectEnvironment, Selection } from '../model/project.ts';
import type { Recipe } from '../project/recipe.ts';
import { recipeOf, selectionsOf } from '../project/select.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { CachedRenderer } from './cached-renderer.ts';
import { isExport, linkedValue, offersOf, repeatedExport, stackCycle, unansweredImport, wantsOf } from './links.ts';
import type { Import, Offer } from './links.ts';
import { RecipeReader } from './read-documents.ts';
import { Renderer, type RenderOptions } from './render.ts';
import type { Rendering } from './rendering.ts';
import type { Stack } from './stack.ts';

/** One stack in one environment, ready to render. */
export interface StackRecipe extends Selection {
  readonly recipe: Recipe;
  readonly secretsFrom?: Values | undefined;
}

export interface RenderedStack extends Selection {
  /** Its findings include those about its imports and exports. */
  readonly rendering: Rendering;
  readonly imports: readonly Import[];
  /** By id: the stacks that it is sure to import from, directly or through others. */
  readonly neighbours: ReadonlyMap<string, Stack>;
}

interface Member extends StackRecipe {
  readonly cached: CachedRenderer;
  rendering: Rendering;
}

/** A recipe is made when it is first read: it lists all the project's files, and a keystroke mostly needs only one. */
export const stackRecipesOf = (project: Project, environment?: string): StackRecipe[] =>
  selectionsOf(project, { environment }).map((selection) => {
    let made: Recipe | undefined;
    return {
      stack: selection.stack,
      environment: selection.environment,
      get recipe() {
        return (made ??= recipeOf(project, selection));
      },
    };
  });

const keyOf = ({ stack, environment }: Selection): string => JSON.stringify([stack, environment]);

type Placed = Pick<StackRecipe, 'recipe'>;

export const canSee = ({ recipe: { environment: a } }: Placed, { recipe: { environment: b } }: Placed): boolean =>
  (['region', 'account'] as const).every((key) => !a[key] || !b[key] || a[key] === b[key]);

const isDeployed = ({ recipe }: Placed): boolean => isDeployment(recipe.environment);

/** Two samconfig files have a `default` each, which says nothing of their sharing an account. */
const isPlaced = ({ recipe }: Placed): boolean => {
  const { name, account, params = [] }: ProjectEnvironment = recipe.environment;
  return name !== UNNAMED_ENVIRONMENT || account !== '' || params.length === 0;
};

const offersByKey = remembered(
  (rendering: Rendering, stack: string) => new Map(offersOf(stack, rendering).map((offer) => [offer.key, offer])),
);

const offersBy = ({ stack, rendering }: Member): ReadonlyMap<string, Offer> => offersByKey(rendering, stack);

/** The stacks of one environment, each rendered once, and then again where what it imports has changed. */
class Neighbourhood {
  private readonly members: ReadonlyMap<string, Member>;
  private readonly byKey = new Map<string, Member[]>();
  /** Only once all are linked, because that changes what they import and offer. */
  private settled: Map<Member, Import[]> | undefined;
  private hasCycle = false;

  constructor(members: readonly Member[]) {
    this.members = new Map(members.map((member) => [member.stack, member]));
    for (const member of members) for (const key of offersBy(member).keys()) addTo(this.byKey, key, member);
  }

  async link(wanted: readonly string[], options: RenderOptions): Promise<RenderedStack[]> {
    const needed = new Set(wanted);
    for (const id of needed) for (const provider of this.providersOf(id)) needed.add(provider);
    const done = new Set<string>();
    for (const id of inDependencyOrder(needed, (one) => this.providersOf(one))) {
      const member = this.members.get(id);
      if (!member) continue;
      // In a cycle, a provider has no value yet.
      const values = this.importsOf(member).flatMap(({ from }) => {
        const value = done.has(from.stack) && this.isCertain(member, from) && linkedValue(from);
        return value ? [[from.key, value] as const] : [];
      });
      const { recipe, secretsFrom } = member;
      member.rendering = await member.cached.render(recipe, { ...options, secretsFrom, linked: new Map(values) });
      done.add(id);
    }
    this.settled = new Map();
    const places = new Map(
      inDependencyOrder(this.members.keys(), (id) => this.providersOf(id)).map((id, at) => [id, at]),
    );
    this.hasCycle = [...places].some(([id, at]) => this.providersOf(id).some((one) => (places.get(one) ?? 0) > at));
    return wanted.flatMap((id) => this.members.get(id) ?? []).map((member) => this.resultOf(member));
  }

  private resultOf(member: Member): RenderedStack {
    const { stack, environment, rendering } = member;
    const imports = this.importsOf(member);
    const more = [...this.unanswered(member, imports), ...this.repeated(member), ...this.cycle(member, imports)];
    const findings = [...rendering.findings, ...more];
    // In a long chain of imports, each stack has all the others.
    let neighbours: ReadonlyMap<string, Stack> | undefined;
    const neighboursOf = () => (neighbours ??= this.neighboursOf(member));
    return {
      stack,
      environment,
      imports,
      get neighbours() {
        return neighboursOf();
      },
      rendering: more.length > 0 ? { ...rendering, findings } : rendering,
    };
  }

  private neighboursOf(member: Member): Map<string, Stack> {
    const reached = new Set([member]);
    for (const one of reached)
      for (const { from } of this.importsOf(one)) {
        const provider = this.isCertain(one, from) && this.members.get(from.stack);
        if (provider) reached.add(provider);
      }
    reached.delete(member);
    return new Map(
      [...reached].flatMap(({ stack, rendering }) => (rendering.stack ? [[stack, rendering.stack] as const] : [])),
    );
  }

  /** Those of the other stacks in reach. Templates on their own count only where no deployment has one. */
  private offersFor(member: Member, key: string): Offer[] {
    const others = (this.byKey.get(key) ?? []).filter((other) => other !== member && canSee(member, other));
    return (others.some(isDeployed) ? others.filter(isDeployed) : others).flatMap(
      (one) => offersBy(one).get(key) ?? [],
    );
  }

  private isDeployed(id: string): boolean {
    const member = this.members.get(id);
    return member !== undefined && isDeployed(member);
  }

  /** Templates on their own that export one name are alternatives, and any of them may be the one that is deployed. */
  private isCertain(member: Member, { stack, key }: Offer): boolean {
    return this.isDeployed(stack) || this.offersFor(member, key).length === 1;
  }

  private importsOf(member: Member): Import[] {
    const imports =
      this.settled?.get(member) ??
      [...wantsOf(member.rendering)].flatMap(([key, span]) => {
        const [from] = this.offersFor(member, key);
        return from ? { from, span } : [];
      });
    this.settled?.set(member, imports);
    return imports;
  }

  private providersOf(id: string): string[] {
    const member = this.members.get(id);
    return member ? this.importsOf(member).map(({ from }) => from.stack) : [];
  }

  private unanswered(member: Member, imports: readonly Import[]): Finding[] {
    const { assumed } = member.recipe.environment;
    const account = member.rendering.stack?.account;
    const open = [...wantsOf(member.rendering)].filter(
      ([key]) => isExport({ key }) && !own(assumed, key) && !offersBy(member).has(key) && !account?.value(key),
    );
    const missing = open.filter(([key]) => !imports.some(({ from }) => from.key === key));
    if (account?.facts.lists.exports?.isComplete) return missing.map(([key, span]) => account.missingExport(key, span));
    if (missing.length === 0 || this.members.size < 2) return [];
    const others = [...this.members.values()].filter((other) => other !== member);
    const offers = (isSeen: boolean): Offer[] =>
      others.flatMap((other) => (canSee(member, other) === isSeen ? [...offersBy(other).values()] : []));
    const [inReach, elsewhere] = [offers(true), offers(false)];
    return missing.map(([key, span]) => unansweredImport(key, span, inReach, elsewhere));
  }

  private repeated(member: Member): Finding[] {
    if (!isDeployed(member)) return [];
    return [...offersBy(member).values()].filter(isExport).flatMap((offer) => {
      const other = this.offersFor(member, offer.key).find(({ stack }) => this.isDeployed(stack));
      if (!other) return [];
      const isSure = [member, this.members.get(other.stack)].some((one) => one && isPlaced(one));
      return { ...repeatedExport(offer, other), ...(!isSure && { severity: 'warning' as const }) };
    });
  }

  private cycle({ stack }: Member, imports: readonly Import[]): Finding[] {
    if (!this.hasCycle) return [];
    const ways = new Map(imports.map(({ from, span }) => [from.stack, { before: stack, span }]));
    for (const [id, { span }] of ways) {
      if (ways.has(stack)) break;
      for (const next of this.providersOf(id)) if (!ways.has(next)) ways.set(next, { before: id, span });
    }
    const back = ways.get(stack);
    if (!back) return [];
    const ids = [stack];
    for (let id = back.before; id !== stack; id = ways.get(id)?.before ?? stack) ids.unshift(id);
    const cycle = stackCycle([stack, ...ids], back.span);
    return [ids.every((id) => this.isDeployed(id)) ? cycle : { ...cycle, severity: 'warning' }];
  }
}

/** Renders the successive versions of a project. A stack in which nothing has changed costs nothing. */
export class ProjectRenderer {
  private readonly cache = new Map<string, CachedRenderer>();
  /** By stack, so that its files are parsed once for all its environments. */
  private readonly readers = new Map<string, RecipeReader>();
  private spare = new Map<RecipeReader, Renderer>();
  private readonly options: RenderOptions;
  private readonly inTurn = takingTurns();

  constructor(options: RenderOptions = {}) {
    this.options = options;
  }

  /** Every stack in every environment, or those that `narrowed` names, in the project's order. */
  async render(project: Project, narrowed: Partial<Selection> = {}): Promise<RenderedStack[]> {
    const kept = new Set(selectionsOf(project).map(keyOf));
    for (const key of this.cache.keys()) if (!kept.has(key)) this.cache.delete(key);
    const stacks = new Set(project.stacks.map(({ id }) => id));
    for (const id of this.readers.keys()) if (!stacks.has(id)) this.readers.delete(id);
    const recipes = stackRecipesOf(project, narrowed.environment);
    const wanted = new Set(recipes.map(({ stack }) => this.readers.get(stack)));
    for (const reader of this.spare.keys()) if (!wanted.has(reader)) this.spare.delete(reader);
    return this.renderEach(recipes, narrowed.stack);
  }

  /** Calls take turns, because they share what is remembered of each stack. */
  renderEach(stackRecipes: readonly StackRecipe[], stack?: string): Promise<RenderedStack[]> {
    return this.inTurn(() => this.renderInTurn(stackRecipes, stack));
  }

  /** The stack as it would be with another recipe, with its imports as they were last linked. */
  renderOther(selection: Selection, recipe: Recipe, withSwitchedOff: boolean): Promise<Rendering> {
    const { renderer, linked } = this.cachedFor(selection);
    return renderer.render(recipe, { ...this.options, linked, withSwitchedOff });
  }

  /** Frees the memory of all results. A stack's next environment reuses the entries that come out the same there. */
  forgetResults(): void {
    this.spare = new Map(Array.from(this.cache.values(), ({ renderer }) => [renderer.reader, renderer]));
    this.cache.clear();
  }

  /** The renderer of one stack, whose parsed entries an export or an editor can borrow. */
  rendererOf(selection: Selection): Renderer {
    return this.cachedFor(selection).renderer;
  }

  private async renderInTurn(
    stackRecipes: readonly StackRecipe[],
    stack: string | undefined,
  ): Promise<RenderedStack[]> {
    const results = new Map<string, RenderedStack>();
    for (const name of new Set(stackRecipes.map(({ environment }) => environment))) {
      const neighbours = stackRecipes.filter(({ environment }) => environment === name);
      const wanted = neighbours.filter((one) => one.stack === (stack ?? one.stack));
      const members = await this.membersOf(wanted);
      // A stack that takes nothing from others need not wait for them.
      const isAlone = members.every(({ rendering }) => wantsOf(rendering).size === 0);
      const others = await this.membersOf(
        isAlone ? [] : neighbours.filter((one) => one.stack !== (stack ?? one.stack)),
      );
      const ids = wanted.map((one) => one.stack);
      for (const result of await new Neighbourhood([...members, ...others]).link(ids, this.options))
        results.set(keyOf(result), result);
    }
    return stackRecipes.flatMap((one) => results.get(keyOf(one)) ?? []);
  }

  private async membersOf(stackRecipes: readonly StackRecipe[]): Promise<Member[]> {
    const members: Member[] = [];
    for (const one of stackRecipes) {
      const cached = this.cachedFor(one);
      const options = { ...this.options, secretsFrom: one.secretsFrom, linked: cached.linked };
      members.push({ ...one, cached, rendering: await cached.render(one.recipe, options) });
    }
    return members;
  }

  private cachedFor(selection: Selection): CachedRenderer {
    const reader = this.readers.get(selection.stack) ?? new RecipeReader();
    this.readers.set(selection.stack, reader);
    const cached =
      this.cache.get(keyOf(selection)) ?? new CachedRenderer(this.spare.get(reader) ?? new Renderer(reader));
    if (this.spare.get(reader) === cached.renderer) this.spare.delete(reader);
    this.cache.set(keyOf(selection), cached);
    return cached;
  }
}
