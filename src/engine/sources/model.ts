import type { RJSFSchema, UiSchema } from '@rjsf/utils';
import type { JsonObject } from '../document/plain.ts';
import type { Finding } from '../document/problem.ts';
import type { SourceFile } from '../document/tree.ts';
import type { Values } from '../parameters/model.ts';
import type { StackInputs } from '../resolve/model.ts';

export interface Environment extends StackInputs {
  readonly name: string;
  /** What the user entered for a source's own fields: a Jinja context, or ytt data values. */
  readonly inputs: JsonObject;
}

export type SourceKind = 'proton' | 'mapping' | 'ytt';

export interface SourceFiles {
  /** A plain template, a Jinja one (an environment's, an instance's or a pipeline's), or one with ytt annotations. */
  readonly template: SourceFile;
  /** What stands beside it, named by relative path: the rest of a bundle, a mapping, ytt values, nested stacks. */
  readonly extras: readonly SourceFile[];
  /** A mapping file under any name. In `extras` it is known by its name, `stack-parameters.jinja`. */
  readonly mapping?: SourceFile | undefined;
}

/** The files and values from which a template's text is made. */
export interface SourceInput extends SourceFiles {
  readonly environment: Environment;
  /** All environments, for a pipeline template, which sees every instance. */
  readonly environments?: readonly Environment[];
}

/** The fields that a source asks for. Its schema may be nested, and describes `Environment.inputs`. */
export interface SourceForm {
  readonly kind: SourceKind;
  readonly schema: RJSFSchema;
  readonly uiSchema: UiSchema;
  /** The inputs in effect, defaults included. */
  readonly data: JsonObject;
}

export interface SourceOutput {
  /** Absent when it could not be made. A plain template is returned as the same object. */
  readonly template: SourceFile | undefined;
  /** For each line of a template that was made, the line of the source that it came from. */
  readonly sourceLines?: readonly number[] | undefined;
  readonly form?: SourceForm | undefined;
  /** Parameter values that a mapping file supplies. A value that the user entered for the parameter itself wins. */
  readonly values?: Values | undefined;
  /** A finding about a source's field names it by its dotted path. */
  readonly findings: readonly Finding[];
}
