// What AppSync lets only one resource have.
import { name, place, type Claims } from '../claims/model.ts';

export const APPSYNC_CLAIMS: Claims = {
  'AWS::AppSync::ApiCache': [place('ApiId')],
  'AWS::AppSync::DataSource': [name('Name', 'ApiId', 'reports')],
  'AWS::AppSync::DomainNameApiAssociation': [{ ...place('DomainName', '', 'service'), isDoubtful: true }],
  'AWS::AppSync::Resolver': [
    {
      ...place('FieldName', 'TypeName ApiId', 'reports'),
      says: 'A field has one resolver.',
      wayRound: 'Keep the logical id, or remove the old resolver in an earlier update.',
    },
  ],
};
