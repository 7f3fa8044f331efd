// The lifecycle rules of a bucket.
import type { Settings } from '../../query/settings.ts';
import {
  about,
  atMostOne,
  avoids,
  below,
  exactlyOne,
  excludes,
  from,
  range,
  unique,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { oneOrMany } from './tests.ts';

const RULES = 'LifecycleConfiguration.Rules';
const ACTIONS =
  'AbortIncompleteMultipartUpload ExpirationDate ExpirationInDays ExpiredObjectDeleteMarker NoncurrentVersionExpiration NoncurrentVersionExpirationInDays NoncurrentVersionTransition NoncurrentVersionTransitions Transition Transitions'.split(
    ' ',
  );

/** Objects move only down this list. */
const CLASSES = ['STANDARD_IA', 'INTELLIGENT_TIERING', 'ONEZONE_IA', 'GLACIER_IR', 'GLACIER', 'DEEP_ARCHIVE'];

interface Move {
  readonly storage: string;
  readonly days: number;
}

const stepsOf = (rule: Settings, kind: string): Settings[] => [
  ...oneOrMany(rule, `${kind}Transition`),
  ...rule.items(`${kind}Transitions`),
];

const movesOf = (rule: Settings, kind: string): Move[] =>
  stepsOf(rule, kind).map((one) => ({ storage: one.text('StorageClass'), days: one.number('TransitionInDays') }));

/** `first` goes to a class that is higher in the list than that of `next`. */
const inAnyPair = (isWrong: (first: Move, next: Move) => boolean, says: string): Fact[] =>
  ['', 'NoncurrentVersion'].flatMap((kind) =>
    about(
      `${kind}Transitions`,
      (it) => {
        const moves = movesOf(it, kind).filter(({ storage }) => CLASSES.includes(storage));
        const rank = ({ storage }: Move): number => CLASSES.indexOf(storage);
        return moves.some((first) => moves.some((next) => rank(first) < rank(next) && isWrong(first, next)));
      },
      says,
    ),
  );

const afterMoves = (names: string, kind: string): Fact[] =>
  about(
    names,
    (it, on) => movesOf(it, kind).some(({ days }) => days >= it.number(on)),
    'It has to come after every transition',
  );

const isTimedBy = (rule: Settings, unit: string): boolean =>
  rule.has(`Expiration${unit}`) || stepsOf(rule, '').some((one) => one.has(`Transition${unit}`));

export const S3_LIFECYCLE: Service = {
  inside: {
    'AWS::S3::Bucket': from(
      'reports',
      unique(RULES, 'Id'),
      within(
        `${RULES}.*`,
        about('', (it) => !ACTIONS.some((key) => it.has(key)), 'A rule needs an action, such as an expiration'),
        about(
          '',
          (it) => isTimedBy(it, 'Date') && isTimedBy(it, 'InDays'),
          'A rule goes by dates or by days, but not both',
        ),
        inAnyPair(
          (first, next) =>
            first.storage.endsWith('_IA') && /^(?:GLACIER|DEEP)/.test(next.storage) && next.days < first.days + 30,
          'An object stays in infrequent access for 30 days before it is archived',
        ),
        inAnyPair(
          (first, next) => first.storage.startsWith('GLACIER') && next.days < first.days + 90,
          'An object stays in a Glacier class for 90 days before it moves on',
        ),
        inAnyPair(
          (first, next) => first.storage === 'INTELLIGENT_TIERING' && next.days < first.days,
          'An object cannot move back to INTELLIGENT_TIERING',
        ),
        afterMoves('ExpirationInDays', ''),
        afterMoves('NoncurrentVersionExpirationInDays NoncurrentVersionExpiration.NoncurrentDays', 'NoncurrentVersion'),
        unique('Transitions', 'StorageClass'),
        unique('NoncurrentVersionTransitions', 'StorageClass'),
        atMostOne('NoncurrentVersionTransition NoncurrentVersionTransitions'),
        within('Transitions.*', exactlyOne('TransitionInDays TransitionDate')),
        atMostOne('Transition Transitions'),
        atMostOne('NoncurrentVersionExpiration NoncurrentVersionExpirationInDays'),
        range(
          'ExpirationInDays NoncurrentVersionExpirationInDays NoncurrentVersionExpiration.NoncurrentDays AbortIncompleteMultipartUpload.DaysAfterInitiation',
          1,
        ),
        avoids('ExpirationDate', /T(?!00:00:00)/, 'A date is at midnight UTC'),
        below('ObjectSizeGreaterThan', 'ObjectSizeLessThan'),
        excludes('ExpirationInDays ExpirationDate TagFilters', 'ExpiredObjectDeleteMarker=true'),
        excludes('AbortIncompleteMultipartUpload', 'TagFilters'),
      ),
    ),
  },
};
