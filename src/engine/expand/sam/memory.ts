/** Looks something up in the world, and makes the result that is being computed depend on the answer. */
export type Read<World> = <Answer>(question: (world: World) => Answer) => Answer;

interface Entry<World, Result> {
  readonly answers: readonly (readonly [question: (world: World) => unknown, answer: unknown])[];
  readonly result: Result;
}

function isSameAnswer(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Keeps each result for as long as all that it read stays the same. Lists count as the same if their items are. */
export class Memory<World, Result> {
  private earlier = new Map<string, Entry<World, Result>>();
  private current = new Map<string, Entry<World, Result>>();
  private world: World | undefined;

  /** Forgets what the last round did not use. */
  startRound(): void {
    this.earlier = this.current;
    this.current = new Map();
  }

  recall(key: string, world: World, compute: (read: Read<World>) => Result): Result {
    let entry = this.earlier.get(key);
    if (!entry?.answers.every(([question, answer]) => isSameAnswer(question(world), answer))) {
      this.world = world;
      entry = this.record(compute);
    }
    this.current.set(key, entry);
    return entry.result;
  }

  // Apart from `recall`, so that a result which keeps `read` does not keep a whole old template alive.
  private record(compute: (read: Read<World>) => Result): Entry<World, Result> {
    const answers: [(world: World) => unknown, unknown][] = [];
    const result = compute((question) => {
      if (!this.world) throw new Error('Nothing is being computed.');
      const answer = question(this.world);
      answers.push([question, answer]);
      return answer;
    });
    return { answers, result };
  }
}
