import { getSystemErrorMap } from 'node:util';

/** Why a call to the system failed, in its own words: "no space left on device". */
export function causeOf(thrown: unknown): string {
  const { errno = 0, message } = thrown as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
