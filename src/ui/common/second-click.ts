import type { MouseEvent } from 'react';

/** For `onClickCapture`. The first click of two may move another button under the pointer, such as the next row's Delete. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && (event.target as Element).closest('button')) event.stopPropagation();
}
