// How the editors colour and indent the two languages.
import * as monaco from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';

/** JSON is YAML too, so one language serves both. */
export const LANGUAGE = 'yaml';
export const GUARD = 'guard';

const { languages } = monaco;
const indentBy = (appendText: string): monaco.languages.EnterAction => ({
  indentAction: languages.IndentAction.None,
  appendText,
});

languages.register({ id: LANGUAGE });
languages.setMonarchTokensProvider(LANGUAGE, language);
languages.setLanguageConfiguration(LANGUAGE, {
  ...conf,
  // After the first key of a list's item, the next key stands under it, past the dash.
  onEnterRules: [
    { beforeText: /^\s*- [\w"'][^\s#]*:(?: [|>][-+]?)?\s*$/, action: indentBy('    ') },
    { beforeText: /^\s*- [\w"'][^\s#]*: /, afterText: /^\s*$/, action: indentBy('  ') },
    ...(conf.onEnterRules ?? []),
  ],
});

languages.register({ id: GUARD });
languages.setLanguageConfiguration(GUARD, { ...conf, folding: {}, onEnterRules: [] });
languages.setMonarchTokensProvider(GUARD, {
  tokenizer: {
    root: [
      [/#.*/, 'comment'],
      [/<</, 'string', '@message'],
      [/'[^']*'|"[^"]*"/, 'string'],
      [/%\w+/, 'tag'],
      [/(?:rule|when|let|or|OR|not|NOT|in|IN|some|this|keys|exists|EXISTS|empty|EMPTY|is_\w+|true|false)\b/, 'keyword'],
      [/\d+\b/, 'number'],
      [/\w+/, ''],
    ],
    message: [
      [/>>/, 'string', '@pop'],
      [/[^>]+|>/, 'string'],
    ],
  },
});
