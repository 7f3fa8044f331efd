/** Files for the data folder, which the engine reads through `readData`. */
export const samFiles = (): [file: string, text: string][] => [];
