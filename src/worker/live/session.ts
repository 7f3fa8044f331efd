import { lineEdits, splitLines, type LineEdit } from '../../engine/document/line-edits.ts';
import { locate } from '../../engine/document/locate.ts';
import { DocumentReader, type Document } from '../../engine/document/parse.ts';
import type { Format } from '../../engine/document/print.ts';
import type { Finding, Problem } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import { printView, sizeFindings, type OutputOptions, type View } from '../../engine/output.ts';
import type { FormModel, Values } from '../../engine/parameters/model.ts';
import type { Project } from '../../engine/project.ts';
import { Renderer, type Rendering } from '../../engine/render.ts';
import type { SourceForm } from '../../engine/sources/model.ts';

export type TextUpdate = { readonly lines: readonly string[] } | { readonly edits: readonly LineEdit[] };

/** What changed since the previous update. A key that is absent stays as it was. */
export interface LiveUpdate {
  readonly problems: readonly Problem[];
  /** Absent when the input is broken: the last good results stay. */
  readonly texts?: Readonly<Record<View, TextUpdate>>;
  readonly format?: Format;
  readonly isCloudFormation?: boolean;
  readonly form?: FormModel | undefined;
  readonly sourceForm: SourceForm | undefined;
  /** Parameter values that a mapping file supplies. */
  readonly suppliedValues: Values | undefined;
  /** The template that a source made, where that is not the user's file. */
  readonly generated: SourceFile | undefined;
}

/** More than anyone reads, and few enough to send on every keystroke. */
const MAX_PROBLEMS = 1000;
const RANK = { error: 0, warning: 1, info: 2 };

function located(findings: readonly Finding[], file: string): Problem[] {
  const worstFirst = findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
  return worstFirst.slice(0, MAX_PROBLEMS).map((finding) => locate(finding, file));
}

/** The live result of one workspace, and what the page has been told of it. */
export class LiveSession {
  readonly renderer = new Renderer();
  /** Of the newest input, even if that is broken. */
  rendering: Rendering | undefined;
  /** The last good one, which the page shows. */
  shown: { readonly rendering: Rendering; readonly texts: Readonly<Record<View, string>> } | undefined;
  private sentForm: FormModel | undefined;
  private readonly results = {
    patched: new DocumentReader(this.renderer.reader.templates),
    resolved: new DocumentReader(this.renderer.reader.templates),
  };

  async update(project: Project, options: OutputOptions = {}): Promise<LiveUpdate> {
    const rendering = await this.renderer.render(project);
    const { template, source, root, form, isCloudFormation } = rendering;
    const patched = printView(rendering, 'patched', options);
    const resolved = isCloudFormation ? printView(rendering, 'resolved', options) : patched;
    const sizes = isCloudFormation && patched !== undefined ? sizeFindings(patched) : [];
    const isGenerated = template && template.file.name !== project.template.name;
    const update: LiveUpdate = {
      problems: located([...rendering.findings, ...sizes], project.template.name),
      sourceForm: source.form,
      suppliedValues: source.values,
      generated: isGenerated ? template.file : undefined,
      ...(root && { isCloudFormation, format: options.format ?? template?.format ?? 'yaml' }),
      ...(root && (form !== this.sentForm || !form) && { form }),
      ...(patched !== undefined &&
        resolved !== undefined && {
          texts: { patched: this.change('patched', patched), resolved: this.change('resolved', resolved) },
        }),
    };
    this.rendering = rendering;
    if (root) this.sentForm = form;
    if (patched !== undefined && resolved !== undefined) this.shown = { rendering, texts: { patched, resolved } };
    return update;
  }

  /** The text on screen, parsed, to go between its positions and paths with `cursor.ts`. */
  resultDocument(view: View): Document | undefined {
    return this.shown && this.results[view].read({ name: view, text: this.shown.texts[view] }, Infinity);
  }

  private change(view: View, text: string): TextUpdate {
    return this.shown ? { edits: lineEdits(this.shown.texts[view], text) } : { lines: splitLines(text) };
  }
}

let current = { id: '', session: new LiveSession() };

/** The open workspace's session. Another `id` starts a new one. */
export function liveSession(id = current.id): LiveSession {
  if (id !== current.id) current = { id, session: new LiveSession() };
  return current.session;
}
