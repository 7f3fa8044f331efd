export { ChildDialog, ConvertDialog } from './previews.tsx';
export { EnvironmentsDialog } from './EnvironmentsDialog.tsx';
export {
  CommandDialog,
  CopilotDialog,
  ParameterFileDialog,
  QuickCreateDialog,
  SchemaDialog,
  ShareDialog,
} from './handouts.tsx';
export { CatalogDialog, ImportDialog, NameDialog, PasteDialog } from './opening.tsx';
export { AddDialog, EditCopyDialog, StarterDialog } from './patching.tsx';
export { PropertiesDialog } from './PropertiesDialog.tsx';
export { WorkspacesDialog } from './WorkspacesDialog.tsx';
