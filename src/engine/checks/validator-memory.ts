// AWS's validator is the slowest check, so it is given only the resources about which it has not answered yet.
import { groupBy } from '../base/collections.ts';
import { child, entriesOf, type Node } from '../document/tree/tree.ts';
import { loadTypes } from '../resource-types/catalog.ts';
import { typeNameOf } from '../resource-types/resources.ts';
import { hasTangledConditions, outputsToSee, validatePart } from './validator-input.ts';
import { questionsOf, type Question } from './validator-questions.ts';
import { BETWEEN_RESOURCES } from './validator-rules.ts';
import { validate, type Diagnostic, type RunValidator, type Validation } from './validator.ts';

/** Of all the keys. Past it, everything is forgotten. */
const MAX_CHARACTERS = 10_000_000;

const SEVERITIES = ['FATAL', 'ERROR', 'WARN'];
const CLEAN: Validation = { diagnostics: [], isPartial: false };

const resourceOf = ({ entity }: Diagnostic): string => (entity?.entityType === 'Resource' ? entity.logicalId : '');

export class ValidatorMemory {
  private readonly run: RunValidator;
  /** By a question's key: whether the validator had nothing to say. It may still be at work on that. */
  private readonly passes = new Map<string, Promise<boolean> | boolean>();
  /** By a question's exact key. */
  private readonly remarks = new Map<string, readonly Diagnostic[]>();
  private characters = 0;

  constructor(run: RunValidator = validate) {
    this.run = run;
  }

  /** What the validator would say of the whole of a resolved template. */
  async validation(root: Node, region: string): Promise<Validation> {
    const resources = entriesOf(child(root, 'Resources'));
    const types = await loadTypes(Array.from(resources.values(), typeNameOf));
    const isTangled = hasTangledConditions(root);
    const recalled = new Map<string, readonly Diagnostic[]>();
    const [fresh, awaited] = [new Array<Question>(), new Array<Question>()];
    for (const question of questionsOf(root, region, isTangled, types)) {
      const passes = question.key !== undefined && (this.passes.get(question.key) ?? false);
      const remarks = passes === false && question.exactKey && this.remarks.get(question.exactKey());
      if (remarks) recalled.set(question.ids.join(), remarks);
      else if (passes !== true) (passes ? awaited : fresh).push(question);
    }
    const waits = Promise.all(awaited.map(({ key = '' }) => Promise.resolve(this.passes.get(key))));
    const [first, passed] = await Promise.all([this.ask(root, region, isTangled, fresh), waits]);
    const failed = awaited.filter((_, at) => passed[at] !== true);
    const second = failed.length > 0 ? await this.ask(root, region, isTangled, failed) : CLEAN;

    const said = [first, second].flatMap(({ diagnostics }) => diagnostics);
    const all = new Map([...[...recalled.values()].flat(), ...said].map((one) => [keyOf(one), one]));
    return {
      diagnostics: inItsOrder([...all.values()], [...resources.keys()]),
      isPartial: first.isPartial || second.isPartial,
    };
  }

  private ask(root: Node, region: string, isTangled: boolean, questions: readonly Question[]): Promise<Validation> {
    const ids = new Set(questions.flatMap((question) => question.ids));
    if (ids.size + outputsToSee(root).length === 0) return Promise.resolve(CLEAN);
    if (this.characters > MAX_CHARACTERS) this.forget();
    const result = validatePart(root, ids, isTangled, (template) => this.run(template, region));
    // A failure is reported to whoever asked, and counts here as no answer.
    const answered = result.then(
      ({ diagnostics, isPartial }) => (isPartial ? undefined : groupBy(diagnostics, resourceOf)),
      () => undefined,
    );
    for (const question of questions) this.note(question, answered);
    return result;
  }

  private note(question: Question, answered: Promise<ReadonlyMap<string, readonly Diagnostic[]> | undefined>): void {
    const { key, ids, isAnswer, exactKey } = question;
    if (key === undefined) return;
    if (!this.passes.has(key)) this.characters += key.length;
    const passes = answered.then((byResource) => {
      const remarks = ids.flatMap((id) => byResource?.get(id)?.filter(({ ruleId }) => isAnswer(ruleId, id)) ?? []);
      const isClean = byResource !== undefined && remarks.length === 0;
      this.passes.set(key, isClean);
      if (exactKey && remarks.length > 0 && !remarks.some(({ ruleId }) => BETWEEN_RESOURCES.has(ruleId))) {
        this.remarks.set(exactKey(), remarks);
        this.characters += key.length;
      }
      return isClean;
    });
    this.passes.set(key, passes);
  }

  private forget(): void {
    this.passes.clear();
    this.remarks.clear();
    this.characters = 0;
  }
}

const keyOf = (one: Diagnostic): string =>
  JSON.stringify([one.entity?.logicalId, one.ruleId, one.propertyPath, one.message, one.conditionScenario]);

/** That of one run: by severity, by rule, and by place. */
function inItsOrder(diagnostics: readonly Diagnostic[], ids: readonly string[]): Diagnostic[] {
  const place = (one: Diagnostic): number => ids.indexOf(resourceOf(one)) >>> 0;
  return diagnostics.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.ruleId > b.ruleId) - Number(a.ruleId < b.ruleId) ||
      place(a) - place(b),
  );
}
