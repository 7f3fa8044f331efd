// Dynamic references to a secret or a parameter that the same deployment makes.
import { isJsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { documentAt } from './documents.ts';
import { about, warns, type Fact } from './forms.ts';
import { having } from './links.ts';
import type { OrderRule } from './model.ts';
import { byName } from './tests.ts';

const SECRET = 'AWS::SecretsManager::Secret';

/** The secret that a value resolves by `Ref`, and the key that it takes from it. */
function secretAt(it: Settings, path: string): { secret: Settings; key: string } | undefined {
  const value = it.value(path);
  const [, id = '', key = ''] =
    /^\{\{resolve:secretsmanager:\$\{([^{}]+)\}(?::SecretString:([^:{}$]*))?[:\w]*\}\}$/.exec(value?.text ?? '') ?? [];
  const secret = value?.site.scope.survey.resources.get(id);
  return secret?.type === SECRET ? { secret: it.of(secret), key } : undefined;
}

/** A generated password fails only when chance puts such a character into it, which is most of the time. */
export const generatedWithout = (names: string, signs: string): Fact[] =>
  warns(
    about(
      names,
      (it, on) => {
        const found = secretAt(it, on);
        const recipe = found?.secret.at('GenerateSecretString');
        if (!recipe?.spot || recipe.isOn('ExcludePunctuation') || recipe.text('GenerateStringKey') !== found?.key)
          return false;
        return signs.split(' ').some((sign) => !recipe.text('ExcludeCharacters').includes(sign));
      },
      `The service refuses ${signs} in a password, so the secret needs them in its ExcludeCharacters`,
    ),
  );

export const readsSecret = (names: string): Fact[] =>
  about(
    names,
    (it, on) => {
      const { secret, key = '' } = secretAt(it, on) ?? {};
      if (!key || !secret?.has('GenerateSecretString') || key === secret.text('GenerateSecretString.GenerateStringKey'))
        return false;
      const template = 'GenerateSecretString.SecretStringTemplate';
      const keys = secret.has(template) ? documentAt(secret, template) : {};
      // An attachment adds the address of the database.
      return isJsonObject(keys) && !Object.hasOwn(keys, key) && !/^(?:host|port|engine|db\w+)$/.test(key);
    },
    'The secret is generated without this key',
  );

/** CloudFormation resolves the name when it makes the resource, and takes it for no dependency. */
export const resolvesByName = (names: string): OrderRule[] =>
  names.split(' ').map((on) => ({
    ...byName(on, SECRET, 'Name'),
    needs(it, self) {
      const node = it.spot?.node;
      const name = node?.kind === 'scalar' && /\{\{resolve:secretsmanager:([^:{}]+)/.exec(node.text)?.[1];
      return name ? having(self, SECRET, 'Name', name) : undefined;
    },
  }));
