/** From mildest to worst. */
export const UPDATE_KINDS = ['no-interruption', 'some-interruption', 'conditional-replacement', 'replacement'] as const;
export type UpdateKind = (typeof UPDATE_KINDS)[number];

export const UPDATE_LABELS: Readonly<Record<UpdateKind, string>> = {
  'no-interruption': 'no interruption',
  'some-interruption': 'some interruptions',
  'conditional-replacement': 'replacement in some cases',
  replacement: 'replacement',
};

/** JSON Schema (draft 7), with a few keywords of our own. Without a `type`, any JSON will do. */
export interface Schema {
  readonly type?: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  readonly $ref?: string;
  readonly anyOf?: readonly Schema[];
  readonly enum?: readonly (string | number)[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | false;
  /** Markdown. */
  readonly description?: string;
  readonly deprecated?: true;
  /** On every property but SAM's. A property inside one that requires more requires that too. */
  readonly updateRequires?: UpdateKind;
  /** With `conditional-replacement`: an update that does not replace the resource still interrupts it. */
  readonly interrupts?: true;
  /** Grants or restricts access: the kind, such as `InlineIdentityPolicies` or `IngressRules`. */
  readonly security?: string;
  /** The resource types whose identifiers this property takes. */
  readonly refersTo?: readonly string[];
  /** Its name has a word that no harmless name had when access was labelled. */
  readonly unlabelled?: true;
}

/**
 * What a type that is all about access does. Any change to one may let someone in. So may adding one that `grants`, and
 * removing one that `guards`. One that `defines` something does nothing until another resource uses it. One that `exposes` or
 * `protects` counts when it is added or removed, in that order, and its properties are judged one by one.
 */
export type AccessEffect = 'grants' | 'guards' | 'defines' | 'either' | 'exposes' | 'protects';

/** The schema of a resource's `Properties`, and what else is known of its type. */
export interface ResourceType extends Schema {
  readonly typeName: string;
  readonly properties: Readonly<Record<string, Schema>>;
  readonly definitions: Readonly<Record<string, Schema>>;
  /** What `GetAtt` can read. */
  readonly attributes: Readonly<Record<string, Schema>>;
  readonly primaryIdentifier: readonly string[];
  /** The properties or attributes that `Ref` returns. */
  readonly refReturns: readonly string[];
  /** The property that gives the resource a name of the user's choosing. */
  readonly nameProperty?: string;
  /** A replacement deletes the old resource before it makes the new one. */
  readonly deletesFirst?: true;
  /** Holds data that is lost with it. */
  readonly stateful?: true;
  readonly access?: AccessEffect;
  /** The transform that expands it. */
  readonly transform?: string;
}

/** Where a type keeps its own tags, under `Properties`. */
export interface Tagging {
  readonly property: string;
  /**
   * `list` is of `Key` and `Value`, to which `propagated` adds `PropagateAtLaunch`. The last three hold such a list: under
   * `Items`, under `Tags` in each item, or under `Tags` in the item for `resourceType`.
   */
  readonly form: 'map' | 'list' | 'propagated' | 'items' | 'each' | 'specification';
  readonly resourceType?: string;
}

/** What a patch may ask of any type, without loading its schema. */
export interface TypeTraits extends Pick<ResourceType, 'stateful'> {
  readonly tags?: Tagging;
  /** A change of tags may replace the resource, or AWS's sources disagree on whether it takes any. */
  readonly risk?: 'replaces' | 'disputed';
}

export const TRAITS_FILE = 'type-traits.json';

export const DEFINITIONS = '#/definitions/';
/** Between a definition's name and a number, where the same definition has other marks in another place. */
export const VARIANT = '-';

/** The file that holds a type's service. */
export const serviceFile = (typeName: string): string =>
  `${typeName.split('::').slice(0, 2).join('-').toLowerCase()}.json`;
