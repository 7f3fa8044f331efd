// Plain text as Markdown in which nothing comes alive. Backslashes would not do: GitHub and GitLab find mentions,
// issue numbers and addresses in the rendered text, and pass over only code.

/** Letters and digits, with the punctuation of a sentence around them. */
const HARMLESS = /^["'(]*[\p{L}\d]+(?:(?:['-]\p{L}+)*|(?:[.,]\d+)*)["'),.:;?]*$|^[→←…]$/u;
/** What looks harmless but is linked: a commit, or the start of an address. */
const LINKED = /\b(?:[\da-f]{7,}|www)\b/i;

function codeSpan(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  // A table's cell ends at a bar even inside code, unless an odd number of backslashes precede it.
  return fence + padding + text.replaceAll(/(\\*)\|/g, '$1$1\\|') + padding + fence;
}

/** One line, fit for a table's cell. It must not start a line, where a number could start a list. */
export function inert(text: string): string {
  const runs: { isCode: boolean; words: string[] }[] = [];
  for (const word of text.match(/[^\s\p{Cc}\p{Cf}]+/gu) ?? []) {
    const isCode = !HARMLESS.test(word) || LINKED.test(word);
    const last = runs.at(-1);
    if (last?.isCode === isCode) last.words.push(word);
    else runs.push({ isCode, words: [word] });
  }
  return runs.map(({ isCode, words }) => (isCode ? codeSpan(words.join(' ')) : words.join(' '))).join(' ');
}
