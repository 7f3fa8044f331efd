// Whether a file that cannot be read was meant for us. Leaving out such a file would pass for having checked it.
import { baseName } from '../base/paths.ts';
import { parametersOnce } from '../document/parse/parsed-once.ts';
import { child, entriesOf, type SourceFile } from '../document/tree/tree.ts';
import { isPolicyName } from './kind.ts';
import { hasTemplateSections } from './recognize.ts';

const DATA_NAME = /\.(?:ya?ml|json|jinja2?|j2|template|toml)$/i;
const OUR_NAME = /^(?:cfn-tailor|catalog|samconfig|stack-parameters)\./i;
const OUR_WORDS = /\bParameterKey\b|\btemplate-file-path\b|\b(?:Service|Environment)Spec\b|"aws:cloudformation:stack"/;
const OPERATION = /[-{,]\s*["']?op["']?\s*:/;
const TEMPLATE_PART = /\b(?:Resources|Parameters|Outputs|Conditions|Mappings|Properties|Metadata|Description)\b/;
const KEY = /(?:^[ \t]*|[{,]\s*)["']?([\w.-]+)["']?[ \t]*[:=]/gm;
const SECTION = /^(?:Parameters|Mappings|Conditions|Metadata|Description|Transform)$/;
/** Enough to tell by, of a file of any size. */
const MAX_KEYS = 1000;

const keysIn = (text: string): string[] => Array.from(text.matchAll(KEY), ([, key = '']) => key);

const parameterNames = (template: SourceFile): string[] => [
  ...entriesOf(child(parametersOnce(template), 'Parameters')).keys(),
];

export const patchesTemplate = (text: string): boolean => OPERATION.test(text) && TEMPLATE_PART.test(text);

/** Gives the test for the files beside `readable`. It takes whatever of a file's text can be made out. */
export function inputTestAmong(readable: readonly SourceFile[]): (file: SourceFile) => boolean {
  const templates = (): SourceFile[] => readable.filter(({ text }) => hasTemplateSections(text));
  let written: Set<string> | undefined;
  let parameters: Set<string> | undefined;
  return ({ name, text: seen }) => {
    // UTF-16 without its mark reads as UTF-8, with these between the letters.
    const text = seen.replaceAll('\0', '').replace(/^\ufffd+/, '');
    const keys = keysIn(text).slice(0, MAX_KEYS);
    // Hidden files are an editor's, as a rule.
    if (/^\.|\.(?:md|tar|zip)$/i.test(baseName(name))) return false;
    if (isPolicyName(name) || hasTemplateSections(text)) return true;
    const hasSigns = OUR_NAME.test(baseName(name)) || OUR_WORDS.test(text) || patchesTemplate(text);
    // Without a single key, nothing shows that it is something else.
    if (DATA_NAME.test(name) && (hasSigns || keys[0] === undefined || SECTION.test(keys[0]))) return true;
    const holdsHalf = (names: ReadonlySet<string>): boolean =>
      keys.length > 0 && keys.filter((key) => names.has(key)).length * 2 >= keys.length;
    // A licence or a picture has a few keys by chance, and is told without parsing any template.
    return (
      holdsHalf((written ??= new Set(templates().flatMap((file) => keysIn(file.text))))) &&
      holdsHalf((parameters ??= new Set(templates().flatMap(parameterNames))))
    );
  };
}
