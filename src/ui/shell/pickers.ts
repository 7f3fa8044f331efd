import { createRef } from 'react';

/** The file inputs are always in the header; other parts of the page click them. */
export const filesPicker = createRef<HTMLInputElement>();
export const folderPicker = createRef<HTMLInputElement>();
