import type { JsonObject } from '../../document/tree/plain.ts';
import { inDocument, isPlain, isUnsure, json, listOf, mapOf, mapsIn, spelt } from './documents.ts';
import { avoids, excludes, from, inRegion, needs, warns, within, type Fact } from './forms.ts';
import type { Service } from './model.ts';

const RULES = 'LifecyclePolicy.LifecyclePolicyText';

/** The first rule of a lifecycle policy that the test finds fault with. */
const inRules = (
  isFaulty: (selection: JsonObject, rule: JsonObject, all: JsonObject[]) => boolean,
  says: string,
): Fact[] =>
  inDocument(
    RULES,
    ({ rules }) => mapsIn(rules).some((rule, _, all) => isFaulty(mapOf(rule['selection']), rule, all)),
    says,
  );

const priorityOf = ({ rulePriority }: JsonObject): number => (isUnsure(rulePriority) ? NaN : Number(rulePriority));

export const ECR: Service = {
  inside: {
    'AWS::ECR::Repository': [
      ...from(
        'api',
        json(RULES),
        inDocument(RULES, ({ rules }) => listOf(rules).length === 0, 'A policy has a list of rules'),
        inRules(
          (_, rule) => !['rulePriority', 'selection', 'action'].every((key) => key in rule),
          'Each rule has a rulePriority, a selection and an action',
        ),
        inRules(
          ({ countNumber }, { rulePriority }) =>
            [countNumber, rulePriority].some((one) => isPlain(one) || (typeof one === 'number' && one < 1)),
          'rulePriority and countNumber are numbers from 1 on, without quotes',
        ),
        inRules(
          (_, rule, all) => all.some((other) => other !== rule && priorityOf(other) === priorityOf(rule)),
          'Each rule needs a rulePriority of its own',
        ),
        inRules(
          ({ tagStatus, storageClass }, rule, all) =>
            tagStatus === 'any' &&
            all.some(
              (other) =>
                priorityOf(other) > priorityOf(rule) && mapOf(other['selection'])['storageClass'] === storageClass,
            ),
          'A rule for the tagStatus any has the highest rulePriority',
        ),
        inRules(
          ({ tagStatus, tagPrefixList, tagPatternList }) =>
            isPlain(tagStatus) &&
            [tagPrefixList, tagPatternList].filter(Boolean).length !== Number(tagStatus === 'tagged'),
          'The tagStatus tagged takes a tagPrefixList or a tagPatternList, and the others take neither',
        ),
        inRules(
          ({ countType, countUnit }) =>
            isPlain(countType) &&
            !isUnsure(countUnit) &&
            countUnit !== (countType.startsWith('since') ? 'days' : undefined),
          'An age takes the countUnit days, and a number of images takes none',
        ),
        inRules(
          (_, { action }) =>
            isPlain(mapOf(action)['type']) && !['expire', 'transition'].includes(spelt(mapOf(action)['type'])),
          'The type of an action is expire or transition',
        ),
        within('EncryptionConfiguration', excludes('KmsKey', 'EncryptionType=AES256'), inRegion('KmsKey')),
        excludes('ImageTagMutabilityExclusionFilters', 'ImageTagMutability!=*_WITH_EXCLUSION'),
        needs('ImageTagMutabilityExclusionFilters', 'ImageTagMutability=*_WITH_EXCLUSION'),
        avoids('RepositoryName', /[^a-z\d._/-]/, 'A name has only small letters, digits and . _ - /'),
      ),
      ...from(
        'reports',
        warns(
          inDocument(
            'RepositoryPolicyText',
            ({ Statement }) => mapsIn(Statement).some((one) => 'Resource' in one),
            "A repository's policy names no Resource, and ECR may refuse one that does",
          ),
        ),
      ),
    ],
    'AWS::ECR::PullThroughCacheRule': [
      ...from(
        'api',
        needs('CredentialArn', 'UpstreamRegistryUrl=registry-1.docker.io|ghcr.io|registry.gitlab.com|*.azurecr.io'),
        avoids(
          'UpstreamRegistryUrl',
          /^(?:https?:|(?:hub\.|index\.)?docker\.(?:io|com)$)/,
          'It is a host such as registry-1.docker.io',
        ),
      ),
    ],
  },
};
