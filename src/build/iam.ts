/** Files for the data folder, which the engine reads through `readData`. */
export const iamFiles = (): [file: string, text: string][] => [];
