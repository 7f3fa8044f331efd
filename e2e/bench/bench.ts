import { compareWithBaseline, measureGrowth } from './engine.ts';
import { measurePage } from './page.ts';

const PARTS = { engine: compareWithBaseline, growth: measureGrowth, page: measurePage };
const asked = process.argv.slice(2);

for (const [name, measure] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await measure();
