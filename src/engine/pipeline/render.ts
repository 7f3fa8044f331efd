// files ─source→ text ─parse→ tree ─patch→ PATCHED ─form, resolve→ RESOLVED
import { withoutAnchors } from '../document/anchors.ts';
import type { Document } from '../document/parse.ts';
import { isError, type Finding } from '../document/problem.ts';
import type { Node } from '../document/tree.ts';
import { FormReader } from '../parameters/form.ts';
import type { FormModel } from '../parameters/model.ts';
import { applyPatches, type Patched } from '../patch/apply.ts';
import { RecipeReader } from './read-documents.ts';
import type { Recipe } from '../project/recipe.ts';
import type { Resolution, ResolveOptions, StackInputs } from '../resolve/model.ts';
import { Resolver } from '../resolve/resolver.ts';
import { publicInputsOf } from '../sources/secret-inputs.ts';
import { atMapping, SourceExpander, suppliedValues } from '../sources/expand.ts';
import type { SourceOutput } from '../sources/model.ts';

export interface RenderOptions extends ResolveOptions {
  /** Holds any document to CloudFormation's rules. Otherwise that is told by its sections. */
  readonly asCloudFormation?: boolean;
}

export interface Patching {
  readonly recipe: Recipe;
  readonly source: SourceOutput;
  readonly template: Document | undefined;
  readonly patches: readonly Document[];
  /** The environment, with the values that a mapping file supplies. */
  readonly inputs: StackInputs;
  readonly isCloudFormation: boolean;
  readonly patched: Patched | undefined;
  /** There is no patched template to hand out. Later stages still run on what there is. */
  readonly failed: boolean;
  readonly findings: readonly Finding[];
}

export interface Rendering extends Patching {
  /** The patched tree with its aliases written out, as the form and the resolver read it. */
  readonly root?: Node | undefined;
  readonly form?: FormModel;
  readonly resolution?: Resolution;
}

/** Renders the successive versions of one recipe, each at the cost of what changed. */
export class Renderer {
  readonly reader = new RecipeReader();
  private readonly sources = new SourceExpander();
  private readonly forms = new FormReader();
  private readonly resolver = new Resolver();

  async patch(recipe: Recipe, options: RenderOptions = {}): Promise<Patching> {
    const source = await this.sources.expand(recipe);
    const read = this.reader.read(source.template, recipe.patches, options.asCloudFormation);
    const { template, patches } = read;
    const inputs = { ...recipe.environment, values: { ...recipe.environment.values, ...suppliedValues(source) } };
    const patchOptions = {
      inputs: { ...inputs, sourceData: publicInputsOf({ source, root: template?.root }) },
      record: recipe.record,
    };
    const patched = template?.root && applyPatches(template, template.root, patches, patchOptions);
    const findings = [...source.findings, ...read.findings, ...(patched?.findings ?? [])];
    return { ...read, recipe, source, inputs, patched, findings, failed: !patched || findings.some(isError) };
  }

  async render(recipe: Recipe, options: RenderOptions = {}): Promise<Rendering> {
    const patching = await this.patch(recipe, options);
    const { template, patched, inputs, source } = patching;
    const root = patched && template?.usesAliases ? withoutAnchors(patched.root) : patched?.root;
    if (!root || !patching.isCloudFormation) return { ...patching, root };
    const { form, findings } = this.forms.read(root, inputs.values);
    const resolution = this.resolver.resolve(root, inputs, options);
    const all = [...patching.findings, ...atMapping(findings, source), ...resolution.findings];
    return { ...patching, root, form, resolution, findings: all };
  }
}
