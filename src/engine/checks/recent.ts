const MAX_CHARACTERS = 10_000_000;

/** Remembers slow work by its whole input, so that stacks and environments that come out the same are checked once. */
export class RecentResults<Result> {
  private readonly results = new Map<string, Result>();
  private characters = 0;

  /** A failure is not remembered. */
  async get(input: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.results.get(input) ?? (await work());
    if (!this.results.delete(input)) this.characters += input.length;
    this.results.set(input, result);
    for (const oldest of this.results.keys()) {
      if (this.characters <= MAX_CHARACTERS) break;
      this.results.delete(oldest);
      this.characters -= oldest.length;
    }
    return result;
  }
}
