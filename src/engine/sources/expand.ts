// files → template text
import type { SourceFile } from '../document/tree/tree.ts';
import type { ReadFile } from '../expand/file-finder.ts';
import type { Finding } from '../findings/problem.ts';
import type { Values } from '../model/environment.ts';
import { isManifestName, sourceKindOf } from './kind.ts';
import type { SourceInput, SourceKind, SourceOutput } from './model.ts';
import { whyUnread } from './unread.ts';

/** Proton gives a template no other files, so one that asks for some, outside a bundle, is another tool's. */
const isOthersJinja = ({ source, template, extras }: SourceInput): boolean =>
  source === undefined &&
  /\{%[-+]?\s*(?:include|import|from|extends)\s+["']/.test(template.text) &&
  !extras.some(({ name }) => isManifestName(name));

async function expand(kind: SourceKind, input: SourceInput, readFile: ReadFile | undefined): Promise<SourceOutput> {
  if (input.source === 'jinja' || (kind === 'proton' && isOthersJinja(input)))
    return (await import('./jinja/expand.ts')).expandJinja(input, readFile);
  if (kind === 'ytt') return (await import('./ytt/expand.ts')).expandYtt(input);
  return (await import('./proton/expand.ts')).expandProton(kind, input);
}

const isSameFile = (a: SourceFile | undefined, b: SourceFile | undefined): boolean =>
  a === b || (a?.name === b?.name && a?.text === b?.text);

const haveSameFiles = (a: SourceInput, b: SourceInput): boolean =>
  a.source === b.source &&
  isSameFile(a.template, b.template) &&
  isSameFile(a.mapping, b.mapping) &&
  a.extras.length === b.extras.length &&
  (a.extras === b.extras || a.extras.every((file, at) => isSameFile(file, b.extras[at])));

/** Remembers its last answer, because most keystrokes change neither the source nor its inputs. */
export class SourceExpander {
  private told: { readonly input: SourceInput; readonly kind: SourceKind | undefined } | undefined;
  private last: { readonly inputs: string; readonly output: SourceOutput } | undefined;

  async expand(input: SourceInput, readFile?: ReadFile): Promise<SourceOutput> {
    const gap = whyUnread(input.template);
    if (gap) return { template: undefined, findings: [], notChecked: [gap] };
    if (!this.told || !haveSameFiles(this.told.input, input)) {
      this.told = { input, kind: sourceKindOf(input) };
      this.last = undefined;
    }
    const { kind } = this.told;
    if (!kind) return { template: input.template, findings: [] };
    const inputs = JSON.stringify(
      [input.environment, ...(input.environments ?? [])].map((one) => [one.name, one.account, one.inputs]),
    );
    if (this.last?.inputs !== inputs) this.last = { inputs, output: await expand(kind, input, readFile) };
    return this.last.output;
  }
}

export const suppliedValues = ({ supplied }: SourceOutput): Values =>
  Object.fromEntries(Array.from(supplied ?? [], ([id, { text }]) => [id, text]));

/** Moves what is wrong with a supplied value to its line in the mapping file. */
export function atMapping(findings: readonly Finding[], { supplied, feeds }: SourceOutput): readonly Finding[] {
  if (!supplied) return findings;
  return findings.map((finding) => {
    const { code, fields = [] } = finding;
    const [id = ''] = fields;
    const value = /^(?:invalid-value|unknown-parameter)$/.test(code) && supplied.get(id);
    return value ? { ...finding, span: value.span, fields: [...fields, ...(feeds?.(id) ?? [])] } : finding;
  });
}
