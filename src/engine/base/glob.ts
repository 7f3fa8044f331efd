// Globs are matched by hand, because a regular expression with many stars can take minutes to fail.

/** Whether `subject` fits `pattern`, in which a star stands for any run of parts. */
export function fits(
  pattern: ArrayLike<string>,
  subject: ArrayLike<string>,
  star: string,
  matches: (wanted: string, found: string) => boolean,
): boolean {
  let [at, read, lastStar, resume] = [0, 0, -1, 0];
  while (read < subject.length) {
    const wanted = pattern[at];
    if (wanted === star) [lastStar, resume] = [at++, read];
    else if (wanted !== undefined && matches(wanted, subject[read] ?? '')) [at, read] = [at + 1, read + 1];
    else if (lastStar >= 0) [at, read] = [lastStar + 1, ++resume];
    else return false;
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

export const isGlob = (text: string): boolean => /[*?]/.test(text);

/** For names: `*` is any text, slashes and colons included, and `?` one character. */
export const matchesGlob = (glob: string, text: string): boolean =>
  fits(glob, text, '*', (wanted, found) => wanted === '?' || wanted === found);

const segments = (path: string): string[] => path.split('/').filter((segment) => segment !== '.');

/** For files: `*` stays within a folder's or a file's name, `**` is any run of folders, and `*` alone is every file. */
export const matchesPath = (glob: string, path: string): boolean =>
  glob === '*' || fits(segments(glob), segments(path), '**', matchesGlob);
