// A catalog's manifest: as a team writes it, and as `cfn-tailor site` publishes it with every entry filled in.
import type { JsonObject } from '../document/plain.ts';
import type { Values } from '../parameters/model.ts';

export const CATALOG_VERSION = 1;
export const CATALOG_INDEX = 'catalog.json';

export interface CatalogEnvironment {
  readonly name: string;
  readonly region?: string;
  readonly account?: string;
  readonly stackName?: string;
  readonly values?: Values;
  readonly inputs?: JsonObject;
  readonly tags?: Values | undefined;
  /** A parameter file. It is read when the site is built, and not published. */
  readonly params?: string;
}

export interface CatalogEntry {
  readonly id: string;
  readonly title: string;
  readonly description?: string | undefined;
  readonly template: string;
  readonly patches?: readonly string[];
  /** The rest of a bundle, a mapping, ytt values, nested stacks. */
  readonly files?: readonly string[];
  readonly environments?: readonly CatalogEnvironment[];
  /** Opens with the editor. */
  readonly editor?: boolean;
  /** The forecast compares with the entry as it is published. */
  readonly baseline?: 'published';
}

export interface Catalog {
  readonly version: number;
  readonly title: string;
  readonly entries: readonly CatalogEntry[];
}
