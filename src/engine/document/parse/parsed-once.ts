import { remembered } from '../../base/remembered.ts';
import { child, type Node, type SourceFile } from '../tree/tree.ts';
import { firstReading, parseDocument, type Document } from './parse.ts';

/** For opening a project, where several readers look into the same file. */
export const parsedOnce = (file: SourceFile): Document => firstReading(file).document;

const HEAD = /^["']?Parameters\b/gm;
/** Not just any key: a `NoEcho` or a `Description` that has lost its indentation must not pass for the section's end. */
const NEXT_SECTION = /\n(?=(?:Metadata|Rules|Mappings|Conditions|Transform|Globals|Resources|Outputs):)/g;
/** Jinja may put the section under a condition, and a marker starts another document. */
const MAY_MEAN_OTHERWISE = /\{\{(?!resolve:)|\{%|^\s*[{[]|\n(?:---|\.\.\.)/;

function parametersAlone({ name, text }: SourceFile): Node | undefined {
  const [head, again] = text.matchAll(HEAD);
  if (!head || again || MAY_MEAN_OTHERWISE.test(text)) return undefined;
  NEXT_SECTION.lastIndex = head.index;
  const end = NEXT_SECTION.test(text) ? NEXT_SECTION.lastIndex : text.length;
  const { root } = parseDocument({ name, text: text.slice(head.index, end) });
  return child(root, 'Parameters') && root;
}

/**
 * A tree with the template's `Parameters`, for opening a folder without parsing all that is in it. Where that section
 * can be read by itself the tree has no other, whatever faults they have, and its spans are not those of the file.
 */
export const parametersOnce = remembered(
  (file: SourceFile): Node | undefined => parametersAlone(file) ?? parsedOnce(file).root,
);
