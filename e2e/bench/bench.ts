import { measureCommand } from './command.ts';
import { compareWithBaseline } from './engine.ts';
import { measureFolder } from './folder.ts';
import { measureGrowth } from './growth.ts';
import { measurePaint, measureScript } from './page.ts';
import { measureBase, measureImpact, measureLargeTemplates, measureNested, measureRepository } from './scale.ts';
import { measureSam } from './sam.ts';

const PARTS = {
  engine: compareWithBaseline,
  growth: measureGrowth,
  sam: measureSam,
  command: measureCommand,
  repository: measureRepository,
  nested: measureNested,
  base: measureBase,
  impact: measureImpact,
  large: measureLargeTemplates,
  paint: measurePaint,
  folder: measureFolder,
  script: measureScript,
};
const asked = process.argv.slice(2);

for (const [name, measure] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await measure();
