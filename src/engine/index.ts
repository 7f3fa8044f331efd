// The engine's door: the Session, the types of what it takes and answers, and what the command needs to read its
// arguments and its files. A new capability is a question of the Session, not a name here.
export { Session, type Host, type Questions, type Topic } from './session/session.ts';
export type { ToAccept } from './session/accepting.ts';
export type { Base } from './session/base.ts';
export type { CheckAnswer } from './session/checking.ts';
export type { Container, PointedPath } from './session/editing.ts';
export type { SummaryRow } from './session/explaining.ts';
export type { Handout } from './session/exporting.ts';
export type { FactsInView, Offered } from './session/facts.ts';
export type { Answer, Input, Unopened, Update } from './session/input.ts';
export type { LiveResult, OperationState, Readout } from './session/live.ts';
export type { AsProject, Loose } from './session/opening.ts';
export type { NestedTemplate, Outline } from './session/outline.ts';
export type { Printable, Stopped } from './session/printing.ts';
export type { Templates } from './session/rendering.ts';
export type { Request } from './session/request.ts';
export type { Reviewed } from './session/reviewing.ts';
export type { Shortfall } from './session/values.ts';
export type { Completion } from './assist/complete.ts';
export type { ChainLink } from './assist/explain.ts';
export type { PropertyRow } from './assist/typed-overrides.ts';
export type { LineEdit } from './base/line-edits.ts';
export type { Pieces } from './base/pieces.ts';
export { TextFollower } from './base/text-follower.ts';
export { CHECK_LIMITS } from './checks/limits.ts';
export { evaluatePolicies } from './checks/policies/evaluate.ts';
export { startValidator, validate, type Validation } from './checks/validator.ts';
export type { PolicyJob, PolicyOutcome, PolicyRunner } from './checks/policies/model.ts';
export { decodeFile, UnreadableFileError } from './document/parse/decode.ts';
export type { Json, JsonObject } from './document/tree/plain.ts';
export type { Path, SourceFile } from './document/tree/tree.ts';
export type { ReadFile } from './expand/file-finder.ts';
export type { ImportedEnvironment } from './export/import-files.ts';
export type { FactFile } from './facts/read.ts';
export { locate } from './findings/locate.ts';
export {
  error,
  warning,
  type Finding,
  type NotChecked,
  type Place,
  type Problem,
  type Range,
} from './findings/problem.ts';
export { exemptionOf, GATES, type Exemption, type Gate } from './impact/gates.ts';
export type {
  Flag,
  Forecast,
  Graph,
  GraphNode,
  Link,
  NestedStack,
  Reason,
  Remedy,
  ResourceImpact,
  StackForecast,
  Verdict,
} from './impact/model.ts';
export type { ParameterChange, UpgradedOperation, ValueToSettle } from './impact/upgrade/model.ts';
export type { Acceptance } from './model/acceptance.ts';
export type { Environment, Values } from './model/environment.ts';
export type { FactItem, Facts } from './model/facts.ts';
export type { Merged, Scoped } from './model/merged.ts';
export type { Moved, Project, ProjectEnvironment, ProjectStack, Selection, SourceChoice } from './model/project.ts';
export type { DeployTool, Shell } from './parameters/deploy-command.ts';
export type { ExportFormat } from './parameters/files/model.ts';
export type { Control, FormModel, Group } from './parameters/model.ts';
export type { StackSetting } from './parameters/stack-settings.ts';
export type { Baseline } from './pipeline/baseline.ts';
export type { OutputOptions, View } from './pipeline/output.ts';
export type { Plan } from './plan/model.ts';
export type { Catalog, CatalogEntry } from './project/catalog.ts';
export type { ProjectChange } from './project/changes.ts';
export type { Locks } from './project/locks.ts';
export type { Overrides } from './project/overrides.ts';
export type { Recipe } from './project/recipe.ts';
export type {
  Concern,
  Explained,
  Grant,
  GrantKind,
  Influence,
  Review,
  ReviewedResource,
  ServiceSummary,
  SharedValue,
} from './review/model.ts';
export { isArchive, isToolFolder } from './sources/archive-signs.ts';
export type { RawFile } from './sources/archive.ts';
export type { InputPath } from './sources/inputs.ts';
export { isPolicyName } from './sources/kind.ts';
export type { SourceForm } from './sources/model.ts';
