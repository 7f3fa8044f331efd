// This folder's part of the engine's door.
export { commonPrefix, commonSuffix } from './common-ends.ts';
export { offsetAt } from './cursor.ts';
export { decodeFile, UnreadableFileError } from './decode.ts';
export { LIMIT_MESSAGES, LIMITS } from './limits.ts';
export { lineEdits, splitLines, type LineEdit } from './line-edits.ts';
export { locate, placeOf, spanIn } from './locate.ts';
export { DocumentReader, parseDocument } from './parse.ts';
export { type Format } from './print.ts';
export {
  didYouMean,
  error,
  isError,
  warning,
  worstFirst,
  type Finding,
  type NotChecked,
  type Place,
  type Problem,
  type Range,
} from './problem.ts';
export { child, itemsOf, keySpan, nodeAt, stringNode, type Node, type Path, type SourceFile } from './tree.ts';
export { unwrapTemplate } from './unwrap.ts';
