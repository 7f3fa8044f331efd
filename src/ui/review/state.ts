// The review follows the result, when the user pauses.
import { create } from 'zustand';
import { messageOf } from '../../engine/helpers.ts';
import type { Reviewed } from '../../engine/index.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { reviewing } from '../../worker/workers.ts';
import { currentRequest, useResults } from '../state/results.ts';

interface ReviewState {
  /** The last one, while a newer is on its way. */
  readonly reviewed: Reviewed | undefined;
  /** Why there is none. */
  readonly failure: string | undefined;
  readonly isPending: boolean;
}

const NOTHING: ReviewState = { reviewed: undefined, failure: undefined, isPending: false };

export const useReview = create<ReviewState>(() => NOTHING);

/** What the review has to say at a field of the form: its worst concern, or else the access that it adds. */
export const useFieldConcerns = (id: string): string | undefined =>
  useReview(({ reviewed }) => reviewed?.notes.get(id));

const PAUSE_MILLISECONDS = 200;

/** Changes with each render, so that an answer to an older one is dropped. */
function presentTurn(): string {
  const { opening, version } = useResults.getState();
  return `${opening} ${version}`;
}

const run = newestWins(async (turn: string) => {
  const answer = await reviewing.withNotes(currentRequest()).then(
    (reviewed) => ({ reviewed, failure: reviewed ? undefined : 'Problems says what is missing.' }),
    (thrown: unknown) => ({ reviewed: undefined, failure: messageOf(thrown) }),
  );
  if (turn === presentTurn()) useReview.setState({ ...answer, isPending: false });
});

export function reviewAgain(): void {
  useReview.setState({ isPending: true });
  run(presentTurn());
}

export function startReview(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useResults.subscribe(({ opening, version, isStale, tally }, before) => {
    if (opening !== before.opening) useReview.setState(NOTHING);
    else if (version === before.version) return;
    clearTimeout(timer);
    const isPending = !isStale && tally !== undefined;
    if (isPending) timer = setTimeout(reviewAgain, PAUSE_MILLISECONDS);
    useReview.setState({ isPending });
  });
}
