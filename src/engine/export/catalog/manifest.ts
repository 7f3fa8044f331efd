// catalog.yaml, as a team writes it. An entry is a stack of a project file, with a few keys more.
import type { RJSFSchema } from '@rjsf/utils';
import { CATALOG_VERSION, type CatalogEntry } from '../../project/catalog.ts';
import type { WrittenStack } from '../../project/read-stack.ts';
import { flag, listOf, mapOf, STACK_KEYS, STACK_SCHEMA, text } from '../../project/schema.ts';

export const MANIFEST_NAMES = ['catalog.yaml', 'catalog.yml', 'catalog.json'];

export type About = Partial<Pick<CatalogEntry, 'id' | 'title' | 'description' | 'editor' | 'baseline'>>;

/** It has a `template`, or else it is a project: one with a file of its own, or one that is listed in place. */
export interface WrittenEntry extends About, Partial<Omit<WrittenStack, 'id'>> {
  readonly project?: string;
  readonly stacks?: readonly WrittenStack[];
}

export interface Manifest {
  readonly title?: string;
  readonly entries?: readonly WrittenEntry[];
}

export const ABOUT_KEYS = {
  id: { ...STACK_KEYS.id, description: "The entry's name in links. The default is the template's path." },
  title: text('What the catalog calls the entry.'),
  description: text("The default is the template's Description."),
  editor: flag('Open the entry with the editor in view.'),
  baseline: { enum: ['published'], description: 'The forecast compares with the entry as it is published.' },
} satisfies Record<keyof About, RJSFSchema>;

const ENTRY_SCHEMA = mapOf({
  ...STACK_KEYS,
  ...ABOUT_KEYS,
  project: text('In place of a template: the cfn-tailor.yaml of a project.'),
  stacks: { ...listOf(STACK_SCHEMA, 'In place of a template: the stacks of a project.'), minItems: 1 },
});

export const CATALOG_SCHEMA: RJSFSchema = {
  title: 'cfn-tailor catalog',
  ...mapOf({
    $schema: text(),
    version: { enum: [CATALOG_VERSION] },
    title: text("The catalog's heading. The default is the name of its folder."),
    entries: listOf(ENTRY_SCHEMA, 'Templates that are not listed here become entries too.'),
  }),
};
