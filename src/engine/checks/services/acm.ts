import type { Settings } from '../../query/settings.ts';
import { about, avoids, from, implies, items, longest, oneOf, warns, within } from './forms.ts';
import type { Service } from './model.ts';
import { demands, texts } from './tests.ts';

export const CERTIFICATE = 'AWS::CertificateManager::Certificate';

const namesOf = (certificate: Settings): string[] =>
  [certificate.text('DomainName'), ...texts(certificate, 'SubjectAlternativeNames')].map((name) => name.toLowerCase());

/** A star stands for one part of a name. */
export const missesName = (certificate: Settings, name: string): boolean =>
  ![name, name.replace(/^[^.]+/, '*')].some((one) => namesOf(certificate).includes(one.toLowerCase()));

const covered = (it: Settings): string[] => namesOf(it).map((name) => name.replace(/^\*\./, ''));

export const ACM: Service = {
  agreement: {
    'AWS::CertificateManager::Certificate': [
      ...from(
        'reports',
        within(
          'DomainValidationOptions.*',
          about(
            'HostedZoneId',
            (it, on) => it.follow(on, 'AWS::Route53::HostedZone').has('VPCs'),
            'ACM cannot read a private zone, so the certificate waits until it times out',
          ),
          about(
            'HostedZoneId',
            (it, on) =>
              !`.${it.text('DomainName').toLowerCase()}`.endsWith(
                `.${it.follow(on, 'AWS::Route53::HostedZone').text('Name').toLowerCase().replace(/\.$/, '')}`,
              ),
            'The name does not lie in this zone',
          ),
        ),
      ),
    ],
  },
  inside: {
    'AWS::CertificateManager::Certificate': [
      demands(
        'ValidationDomain',
        (domain, it) => !it.has('DomainName') || `.${it.text('DomainName')}`.endsWith(`.${domain}`),
        'The domain that validates is the DomainName, or one above it.',
        'DomainValidationOptions.*',
      ),
      ...from(
        'api',
        longest('DomainName', 64),
        avoids(
          'DomainName SubjectAlternativeNames.*',
          /\.$|[^a-z\d.*-]|.\*|^\*[^.]/i,
          'A name has letters, digits and hyphens, no dot at its end, and a star only as its first part',
        ),
        avoids(
          'DomainName SubjectAlternativeNames.*',
          /\.(?:amazonaws\.com|cloudfront\.net|elasticbeanstalk\.com|local|internal)$/,
          'A public certificate is only for a domain that you own',
          '!/CertificateAuthorityArn',
        ),
        oneOf('KeyAlgorithm', 'RSA_2048 EC_prime256v1 EC_secp384r1', '!CertificateAuthorityArn'),
        warns(items('SubjectAlternativeNames', 0, 10)),
        within('DomainValidationOptions.*', warns(implies('HostedZoneId', '/ValidationMethod=DNS')), {
          on: 'DomainName',
          when: (it, self) =>
            it.has('DomainName') &&
            it.of(self).has('DomainName') &&
            !covered(it.of(self)).includes(it.text('DomainName').toLowerCase().replace(/^\*\./, '')),
          says: 'The certificate is not for this name, so it is never validated by this entry.',
          isDoubtful: true,
        }),
      ),
    ],
  },
};
