// The results as text.
import { withoutAnchors } from '../document/tree/anchors.ts';
import { mapChildren } from '../document/tree/edit.ts';
import { respellFunctions, type FunctionForm } from '../document/tree/functions.ts';
import { LimitError } from '../document/limits.ts';
import { DocumentReader, type Document } from '../document/parse/parse.ts';
import { folderOf, relativePath } from '../base/paths.ts';
import { byteLength, joined, type Pieces } from '../base/pieces.ts';
import { remembered } from '../base/remembered.ts';
import { sameValue } from '../document/tree/plain.ts';
import { tagsAsKeys } from '../document/print/print-json.ts';
import { printDocument, printInPieces, type Format } from '../document/print/print.ts';
import { error, info, warning, type Finding } from '../findings/problem.ts';
import type { Node, SourceFile } from '../document/tree/tree.ts';
import { passesSelfCheck } from '../patch/apply/self-check.ts';
import type { Renderer } from './render.ts';
import { renderingOfStack, type Rendering } from './rendering.ts';

export type View = 'patched' | 'resolved';

export interface OutputOptions {
  /** The template's own, if absent. */
  readonly format?: Format | undefined;
  readonly functions?: FunctionForm | undefined;
  /** Writes out aliases, merge keys and `!!binary`, which CloudFormation itself does not take. */
  readonly flatten?: boolean | undefined;
}

export interface Output {
  /** Absent when there is nothing that may be handed out; the findings say why. */
  readonly text?: string;
  readonly findings: readonly Finding[];
}

const INLINE_BYTES = 51_200;
const QUOTA_BYTES = 1_000_000;

/** Other YAML has nothing to resolve, so both its views are the same. */
export const rootOf = (rendering: Rendering, view: View): Node | undefined =>
  view === 'resolved' && rendering.resolution ? rendering.resolution.root : rendering.patched?.root;

/** The text of such a value is its Base64, which is what CloudFormation is given. */
const withoutBinaryTags = (node: Node): Node =>
  node.tag === '!!binary' ? { ...node, tag: undefined, edit: 'rewrite' } : mapChildren(node, withoutBinaryTags);

function respelled(
  template: Document,
  given: Node,
  { format = template.format, functions, flatten }: OutputOptions,
): Node {
  const root = flatten ? withoutBinaryTags(withoutAnchors(given)) : given;
  if (format === 'json') return template.format === 'json' ? root : tagsAsKeys(root);
  if (!functions || functions === 'keep') return root;
  return respellFunctions(template.usesAliases ? withoutAnchors(root) : root, functions);
}

/** A result is printed to be shown, and again to be measured. */
const printed = remembered(
  (root: Node, template: Document, format?: Format, functions?: FunctionForm, flatten?: boolean) =>
    printInPieces(template, respelled(template, root, { format, functions, flatten }), format),
);

export const rootInPieces = (template: Document, root: Node, options: OutputOptions = {}): Pieces =>
  printed(root, template, options.format, options.functions, options.flatten);

/** The very same string again, which a reader knows at once. */
const inOneString = remembered((_: Node, text: Pieces) => joined(text));

export const printRoot = (template: Document, root: Node, options?: OutputOptions): string =>
  inOneString(root, rootInPieces(template, root, options));

function shown<Text>(print: (template: Document, root: Node, options?: OutputOptions) => Text) {
  return (rendering: Rendering, view: View, options?: OutputOptions): Text | undefined => {
    const root = rootOf(rendering, view);
    return rendering.template && root && !rendering.failed ? print(rendering.template, root, options) : undefined;
  };
}

/** A view's text for display: without the self-check. */
export const printView = shown(printRoot);
export const viewInPieces = shown(rootInPieces);

/** A view's text, once it has been read back and found to say what it should. */
export function exportView(renderer: Renderer, rendering: Rendering, view: View, options: OutputOptions = {}): Output {
  const { template, patched } = rendering;
  const root = rootOf(rendering, view);
  if (rendering.failed || !template?.root || !patched || !root) return { findings: [] };
  const reader = new DocumentReader(renderer.reader.templates);
  const readBack = (text: string): Document => reader.read({ name: template.file.name, text }, Infinity);
  try {
    const patchedText = printDocument(template, patched.root);
    const isSound =
      patched.root === template.root ||
      passesSelfCheck(patched.original, patched.changes, patched.root, readBack(patchedText));
    const final = respelled(template, root, options);
    const isPatchedText = final === patched.root && (options.format ?? template.format) === template.format;
    const text = isPatchedText ? patchedText : printDocument(template, final, options.format);
    if (!isSound || !(isPatchedText || sameValue(readBack(text).root, final, 'json'))) {
      const message =
        'The self-check failed: the printed template does not say what the patches made of it, so it is not handed out. This is a fault in cfn-tailor; please report it.';
      return { findings: [error('self-check', message)] };
    }
    const lostTags = options.format === 'json' && !sameValue(final, root);
    const note = 'JSON has no tags, so each one that is not a CloudFormation function is written as a key.';
    return { text, findings: lostTags ? [warning('tags-in-json', note)] : [] };
  } catch (thrown) {
    if (thrown instanceof LimitError) return { findings: [error('limit', thrown.message)] };
    throw thrown;
  }
}

/**
 * The root and each nested template, named by its path from the root's folder, with the files that they include.
 * Render with `withSwitchedOff`, or the templates of stacks that these values leave out are missing.
 */
export function exportTemplates(
  renderer: Renderer,
  rendering: Rendering,
  view: View,
  options: OutputOptions = {},
): { files: SourceFile[]; findings: Finding[] } {
  const { recipe, stacks, switchedOff } = rendering;
  const texts = new Map<string, string>();
  const findings: Finding[] = [];
  function add(file: string, output: Output): void {
    findings.push(...output.findings);
    const message = `${file} is nested more than once, and comes out differently each time. One file cannot hold both.`;
    if (output.text !== (texts.get(file) ?? output.text)) findings.push(error('nested-differs', message));
    else if (output.text !== undefined) texts.set(file, output.text);
  }
  add(recipe.template.name, exportView(renderer, rendering, view, options));
  const inFiles = stacks.slice(1).filter(({ isInline }) => !isInline);
  for (const stack of inFiles) {
    // A stack set's template has a resolved form for each region.
    const isShared = stack.inStackSet && inFiles.some((other) => other !== stack && other.file === stack.file);
    add(stack.file, exportView(renderer, renderingOfStack(rendering, stack), isShared ? 'patched' : view, options));
  }
  // Nothing is passed to a stack that is switched off, so it has no resolved form.
  for (const stack of switchedOff)
    if (!texts.has(stack.file))
      add(stack.file, exportView(renderer, renderingOfStack(rendering, stack), 'patched', options));
  for (const [name, { text }] of rendering.failed ? [] : rendering.files) if (!texts.has(name)) texts.set(name, text);
  const folder = folderOf(recipe.template.name);
  return { files: Array.from(texts, ([name, text]) => ({ name: relativePath(folder, name), text })), findings };
}

/** What CloudFormation says to a template of this size. */
export function sizeFindings(patchedText: Pieces): Finding[] {
  // A character is three bytes at most, so a short text need not be encoded.
  if (typeof patchedText === 'string' && patchedText.length * 3 <= INLINE_BYTES) return [];
  const bytes = byteLength(patchedText);
  const size = `The template is ${bytes.toLocaleString('en-US')} bytes`;
  if (bytes > QUOTA_BYTES)
    return [error('quota', `${size}; CloudFormation takes 1,000,000. Split it into nested stacks.`)];
  if (bytes <= INLINE_BYTES) return [];
  return [info('inline-limit', `${size}. Past 51,200 it is deployed through S3: give the deploy command --s3-bucket.`)];
}
