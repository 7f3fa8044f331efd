// The CDK's service specification: the shapes and the reference text of AWS's resource types.
import { loadAwsServiceSpecSync } from '@aws-cdk/aws-service-spec';

export const loadSpecification = loadAwsServiceSpecSync;

export type Database = ReturnType<typeof loadSpecification>;
const resourcesOf = (database: Database) => database.all('resource');
export type Resource = ReturnType<typeof resourcesOf>[number];
export type Property = Resource['properties'][string];
