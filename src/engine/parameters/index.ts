// This folder's part of the engine's door.
export { type DeployTool, type Shell } from './deploy-command.ts';
export { editParameterFile, type EditedFile, type ValueChanges } from './files/edit.ts';
export { EXPORT_FORMATS, type ExportFormat } from './files/model.ts';
export { FormReader } from './form.ts';
export { type Field, type FormModel, type Values } from './model.ts';
export { settingFindings, STACK_SETTINGS } from './stack-settings.ts';
