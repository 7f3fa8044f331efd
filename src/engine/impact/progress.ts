// Both versions of a stack among its neighbours, and what the update is known to do so far.
import type { Stack } from '../pipeline/stack.ts';
import type { Located, Survey } from '../query/site.ts';
import { surveyOf } from '../query/survey.ts';
import type { Value } from '../query/value.ts';
import type { ResourceType } from '../resource-types/model.ts';
import type { Effect } from './effects.ts';
import type { Certainty } from './model.ts';
import type { Neighbourhood, Side } from './neighbourhood.ts';
import { merged, type Shift } from './shift.ts';

export type Types = ReadonlyMap<string, ResourceType>;

/** Resources go by their ids in the surveys. Each is noted before those that wait for it. */
export class Progress {
  readonly types: Types;
  private readonly roots: Readonly<Record<Side, Stack>>;
  private readonly neighbours: Neighbourhood;
  private readonly surveys: Partial<Record<Side, Survey>> = {};
  private readonly noted = new Map<string, { replaced: Shift | undefined; effects: readonly Effect[] }>();

  constructor(before: Stack, after: Stack, types: Types, neighbours: Neighbourhood) {
    this.roots = { before, after };
    this.types = types;
    this.neighbours = neighbours;
  }

  get before(): Survey {
    return this.surveyed('before');
  }

  get after(): Survey {
    return this.surveyed('after');
  }

  /** `effects` are those on its properties. */
  note(id: string, replaced: Shift | undefined, effects: readonly Effect[]): void {
    this.noted.set(id, { replaced, effects });
  }

  replacementOf(id: string): Certainty | undefined {
    return this.noted.get(id)?.replaced?.certainty;
  }

  /** Of the resources that a value names. */
  replacementIn({ holes }: Value): Certainty | undefined {
    return merged(holes.map(({ resource = '' }) => this.noted.get(resource)?.replaced))?.certainty;
  }

  /** How sure it is that a resource changes in any property but these. */
  changeOf(id: string, without: readonly string[]): Certainty | undefined {
    const effects = this.noted.get(id)?.effects.filter(({ path }) => !without.includes(String(path[1])));
    return merged((effects ?? []).map(({ shift }) => shift))?.certainty;
  }

  /** The stack's own resources, and those of the neighbours that may be in their way. */
  contenders(side: Side): Located[] {
    const survey = this.surveyed(side);
    const rivals = this.neighbours.rivalsOf(this.roots.before, this.roots.after);
    return [...survey.own.values(), ...rivals.flatMap((id) => survey.resourcesOf(id))];
  }

  private surveyed(side: Side): Survey {
    return (this.surveys[side] ??= surveyOf(this.roots[side], this.neighbours[side]));
  }
}
