// Whether a stack is deployed somewhere, or is a template on its own. Everything that differs between the two asks here.
import { withEnvironments, type ProjectEnvironment } from './environment.ts';
import type { Project } from './project.ts';

/** The name of the one environment of a stack that names none. */
export const UNNAMED_ENVIRONMENT = 'default';

/** Values that are typed into the form of a template on its own do not make it a deployment. */
export const isDeployment = (environment: ProjectEnvironment): boolean => {
  const { name, stackName, params = [], origins = {}, isGivenValues = false } = environment;
  return (
    name !== UNNAMED_ENVIRONMENT || stackName !== '' || isGivenValues || params.length + Object.keys(origins).length > 0
  );
};

/** The project with no template on its own. */
export const asDeployed = (project: Project): Project =>
  withEnvironments(project, (environment) => ({ ...environment, isGivenValues: true }));
