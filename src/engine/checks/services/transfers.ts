// Transfer Family, the Database Migration Service and the Data Lifecycle Manager.
import { json } from './documents.ts';
import { atMostOne, avoids, begins, excludes, from, implies, needs, oneOf, within } from './forms.ts';
import type { Service } from './model.ts';
import { cron } from './schedules.ts';

export const TRANSFERS: Service = {
  inside: {
    'AWS::Transfer::Server': from(
      'api',
      needs('Certificate', 'Protocols~FTPS'),
      implies('Protocols~FTP|FTPS', 'EndpointType=VPC & IdentityProviderType!=SERVICE_MANAGED|'),
      needs('IdentityProviderDetails', 'IdentityProviderType!=SERVICE_MANAGED|'),
      excludes('EndpointDetails', 'EndpointType=PUBLIC|'),
      needs('EndpointDetails', 'EndpointType=VPC'),
    ),
    'AWS::Transfer::User': from(
      'api',
      needs('HomeDirectoryMappings', 'HomeDirectoryType=LOGICAL'),
      excludes('HomeDirectoryMappings', 'HomeDirectoryType=PATH|'),
      within('HomeDirectoryMappings.*', avoids('Entry Target', /.\/$/, 'It cannot end in a slash')),
    ),
    'AWS::DMS::ReplicationInstance': from(
      'api',
      excludes('AvailabilityZone', 'MultiAZ=true'),
      begins('ReplicationInstanceClass', /^dms\./, 'A class starts with "dms."'),
    ),
    'AWS::DMS::ReplicationTask': from(
      'api',
      json('TableMappings ReplicationTaskSettings'),
      atMostOne('CdcStartTime CdcStartPosition'),
    ),
    'AWS::DLM::LifecyclePolicy': from(
      'api',
      avoids('Description', /[^\w -]/, 'It takes letters, digits, spaces, _ and -'),
      within(
        'PolicyDetails.Schedules.*',
        within(
          'CreateRule',
          atMostOne('Interval CronExpression'),
          oneOf('Interval', '1 2 3 4 6 8 12 24'),
          cron('CronExpression'),
        ),
        within('RetainRule', atMostOne('Count Interval')),
      ),
    ),
  },
};
