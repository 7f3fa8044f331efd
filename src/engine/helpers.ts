// Small functions and tables over plain data, which the page needs at once and cannot ask a worker for.
// Each loads with the first part of the page that uses it. None may lead to a stage of the pipeline.
export { applyLineEdits } from './base/apply-line-edits.ts';
export { didYouMean } from './base/close-match.ts';
export { countsOf, groupBy, uniqueBy } from './base/collections.ts';
export { commonPrefix, commonSuffix } from './base/common-ends.ts';
export { baseName, folderOf, stepsOf } from './base/paths.ts';
export { mapValues, namesOf, picked } from './base/records.ts';
export { remembered } from './base/remembered.ts';
export { excerpt, lineEndOf, messageOf, plural } from './base/text.ts';
export { takingTurns } from './base/turns.ts';
export { LIMIT_MESSAGES, LIMITS } from './document/limits.ts';
export { parseDocument } from './document/parse/parse.ts';
export { isJsonObject, own } from './document/tree/plain.ts';
export { isError, worstFirst } from './findings/problem.ts';
export { VERDICTS } from './impact/model.ts';
export {
  AUTHOR_LABELS,
  decisionOf,
  FATE_LABELS,
  labelOf,
  linkText,
  parameterChangeText,
  VERDICT_LABELS,
} from './impact/words.ts';
export { identityOfAcceptance, isDay, isExpired } from './model/acceptance.ts';
export { adviceOn } from './model/accepting.ts';
export { byEnvironmentKey, environmentAt, withEnvironments } from './model/environment.ts';
export {
  distinctProblems,
  identityOfProblem,
  mergedAccepted,
  mergedGaps,
  mergedProblems,
  withScope,
} from './model/merged.ts';
export { listedAs } from './model/facts.ts';
export { keyOf, SOURCE_CHOICES } from './model/project.ts';
export { EXPORT_FORMATS } from './parameters/files/model.ts';
export { parametersOf } from './parameters/form.ts';
export { REGIONS } from './parameters/regions.ts';
export { isWellFormed, SETTING_NAMES, STACK_SETTINGS, tagRefusal } from './parameters/stack-settings.ts';
export { CATALOG_INDEX, CATALOG_VERSION, entryFileNames, projectOfEntry, PUBLISHED_FACTS } from './project/catalog.ts';
export { changedAcceptances, changedFiles, changesBetween, stateOf } from './project/changes.ts';
export { withEnvironment, withFile, withStack } from './project/edit.ts';
export { freeName } from './project/file-names.ts';
export { lockOf, withLocks } from './project/locks.ts';
export { isReleasedIndex } from './project/opened.ts';
export { isDeployment } from './model/deployment.ts';
export { DEFAULT_ENVIRONMENT, DEFAULT_REGION, newRecipe } from './project/recipe.ts';
export {
  environmentIn,
  fileIn,
  newStack,
  projectOf,
  recipeOf,
  selectionsOf,
  stackIdOf,
  stackIn,
} from './project/select.ts';
export { projectFiles } from './project/write.ts';
export { GRANT_KINDS } from './review/model.ts';
export {
  concernGroups,
  conditionLines,
  conditionText,
  fieldsBehind,
  grantText,
  leftOver,
  RETENTION_TEXTS,
  reviewFacts,
  reviewHeadline,
  settingGroups,
  settingText,
  someOf,
} from './review/text.ts';
export { isJunk } from './sources/archive-signs.ts';
export {
  innerSchema,
  leavesOf,
  objectIn,
  overlaid,
  typed,
  valueAt,
  withDefaults,
  withoutDefaults,
  withoutPaths,
  withValueAt,
} from './sources/inputs.ts';
export { isManifestName, isPipelineTemplate, MAPPING_FILE_NAME, mappingOf } from './sources/kind.ts';
