// Reading what the user wrote, so that every value knows its name and its place.
import { callOf, FN } from '../../document/tree/functions.ts';
import { scalarText, textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, itemsOf, keySpan, type Node, type Path, type Span } from '../../document/tree/tree.ts';
import { isNoValue } from '../../resolve/context.ts';
import type { Read } from './memory.ts';

/** Stops the expansion of one resource. */
export class Obstacle extends Error {
  readonly field: Field;
  /** `refused`: SAM rejects the template. `unknown`: SAM may accept it, with facts that are not at hand. */
  readonly kind: 'refused' | 'unknown';

  constructor(field: Field, kind: Obstacle['kind'], problem: string, hint = '') {
    super(`${field.title} ${problem}.${hint}`);
    this.field = field;
    this.kind = kind;
  }
}

/** A value, or the gap where one could stand. */
export class Field {
  readonly node: Node | undefined;
  readonly key: string | number;
  readonly parent: Field | undefined;

  constructor(node: Node | undefined, key: string | number, parent?: Field) {
    this.node = node;
    this.key = key;
    this.parent = parent;
  }

  get name(): string {
    return String(this.key);
  }

  /** From the logical id down. */
  get path(): Path {
    return this.parent ? [...this.parent.path, this.key] : [this.key];
  }

  get title(): string {
    const [id, ...steps] = this.path;
    const shown = steps[0] === 'Properties' && steps.length > 1 ? steps.slice(1) : steps;
    return shown.length > 0 ? `${shown.join('.')} of "${id}"` : `"${id}"`;
  }

  /** A resource is placed at its type, because its key lies outside the text that is reused between edits. */
  get span(): Span | undefined {
    const { node, parent } = this;
    if (!parent) return child(node, 'Type')?.source ?? node?.source;
    if (!node) return parent.span;
    const isBlock = node.source?.notation === 'block';
    return (isBlock && typeof this.key === 'string' ? keySpan(parent.node, this.key) : node.source) ?? parent.span;
  }

  get(...path: Path): Field {
    return path.reduce<Field>((field, key) => new Field(child(field.node, key), key, field), this);
  }

  /** Another value in the same place. */
  with(node: Node | undefined): Field {
    return new Field(node, this.key, this.parent);
  }

  /** Present and not null. */
  get isSet(): boolean {
    return this.node !== undefined && (this.node.kind !== 'scalar' || this.node.type !== 'null');
  }

  /** SAM takes most values that are false, zero or empty as left out. */
  get isFilled(): boolean {
    const { node } = this;
    if (node?.kind !== 'scalar') return entriesOf(node).size + itemsOf(node).length > 0;
    if (node.type === 'number') return Number(node.text) !== 0;
    return node.type === 'boolean' ? this.is(true) : scalarText(node) !== '';
  }

  get ifSet(): Field | undefined {
    return this.isSet ? this : undefined;
  }

  get ifFilled(): Field | undefined {
    return this.isFilled ? this : undefined;
  }

  /** Only a string has one. */
  get text(): string | undefined {
    return this.node?.kind === 'scalar' && this.node.type === 'string' ? this.node.text : undefined;
  }

  is(value: string | boolean): boolean {
    return this.node?.kind === 'scalar' && this.node.type === typeof value && textOf(this.node) === String(value);
  }

  get isMap(): boolean {
    return this.node?.kind === 'map';
  }

  get isList(): boolean {
    return this.node?.kind === 'list';
  }

  get isCall(): boolean {
    return callOf(this.node, true) !== undefined;
  }

  get isNoValue(): boolean {
    return isNoValue(this.node);
  }

  /** The logical id in a `Ref`, or in a `GetAtt` of a plain attribute. */
  get referent(): string | undefined {
    if (!this.isCall) return undefined;
    const attribute = this.get(FN.GetAtt);
    return this.get(FN.Ref).text ?? attribute.get(0).text ?? attribute.text?.split('.')[0];
  }

  /** The parts of an `Fn::If`. */
  get choice(): { condition: Field; whenTrue: Field; whenFalse: Field } | undefined {
    if (!this.isCall || !this.has(FN.If)) return undefined;
    const [condition, whenTrue, whenFalse, ...more] = this.get(FN.If).items;
    if (!condition || !whenTrue || !whenFalse || more.length > 0)
      throw this.refusal('needs an Fn::If of three items: a condition and two values');
    return { condition, whenTrue, whenFalse };
  }

  has(key: string): boolean {
    return entriesOf(this.node).has(key);
  }

  get keys(): string[] {
    return [...entriesOf(this.node).keys()];
  }

  /** The entries of a map. */
  get fields(): Field[] {
    return Array.from(entriesOf(this.node), ([key, node]) => new Field(node, key, this));
  }

  get items(): Field[] {
    return itemsOf(this.node).map((node, index) => new Field(node, index, this));
  }

  /** For what may be written as one value or as a list. */
  get oneOrMany(): Field[] {
    return this.isList || !this.isSet ? this.items : [this];
  }

  /** The named entries, to be carried over under the same names. */
  pick(...keys: readonly string[]): Record<string, Field> {
    return Object.fromEntries(keys.filter((key) => this.has(key)).map((key) => [key, this.get(key)]));
  }

  pickFilled(...keys: readonly string[]): Record<string, Field> {
    return this.pick(...keys.filter((key) => this.get(key).isFilled));
  }

  /** The text, where SAM must read it. */
  needText(): string {
    if (this.text !== undefined) return this.text;
    throw this.refusal(this.isSet ? 'must be written as text, because SAM reads it' : 'is required');
  }

  needFilled(): Field {
    if (this.isFilled) return this;
    throw this.refusal(this.isSet ? 'cannot be empty' : 'is required');
  }

  /** `problem` continues a sentence that starts with the field's title. */
  refusal(problem: string, hint?: string): Obstacle {
    return new Obstacle(this, 'refused', problem, hint);
  }

  unknown(problem: string): Obstacle {
    return new Obstacle(this, 'unknown', problem);
  }
}

/** Looks up a resource or a section, so that what is being computed depends on it. */
export const readField = <World>(read: Read<World>, name: string, find: (world: World) => Node | undefined): Field =>
  new Field(read(find), name);
