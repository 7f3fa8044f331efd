/**
 * Runs one job at a time. Of the inputs that arrive meanwhile only the newest is run next.
 * The job handles its own failures, and can ask whether its input is still the newest.
 */
export function newestWins<Input>(
  job: (input: Input, isNewest: () => boolean) => Promise<void>,
): (input: Input) => void {
  let waiting: { readonly input: Input } | undefined;
  let isRunning = false;

  async function drain(): Promise<void> {
    isRunning = true;
    try {
      for (let next = waiting; next; next = waiting) {
        waiting = undefined;
        await job(next.input, () => !waiting);
      }
    } finally {
      isRunning = false;
    }
  }

  return (input) => {
    waiting = { input };
    if (!isRunning) void drain();
  };
}
