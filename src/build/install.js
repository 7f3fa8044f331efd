// Lets `npm start` and `npm test` work on a fresh clone. Plain JavaScript, because nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { packages } = readJson('package-lock.json');

const isCurrent = Object.keys(packages[''].devDependencies).every((name) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
});

// `npm ci` would empty a linked folder, which belongs to another checkout.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!isCurrent && !isLinked) {
  console.log('Installing dependencies…');
  process.exitCode = spawnSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit', shell: true }).status ?? 1;
}
