import { expect, test } from 'vitest';
import { isError } from '../findings/problem.ts';
import { problemsIn } from '../testing/checking.ts';
import { DATA, realTemplates } from '../testing/data.ts';

/** The line and code of each error, with the templates' defaults and no region. All are model-labelled as true. */
const ERRORS = {
  // Test fixtures of Copilot: functions without Code, made-up ids and addresses, and ${…} without a Sub.
  'environments/template-with-basic-manifest.yml': '935 missing-property, 945 missing-property, 955 missing-property',
  'environments/template-with-cloudfront-observability.yml':
    '310 missing-property, 370 invalid-property, 386 invalid-property, 391 invalid-property, 413 invalid-property, 418 invalid-property, 567 invalid-property, 580 invalid-property, 778 aws-E3510, 779 aws-E3510, 780 aws-E3510',
  'pipeline/gh_template.yaml': '950 aws-F3031, 968 aws-F3031',
  'backend/http-full-config-template.yml': '434 missing-property, 566 missing-property',
  'workloads/job-test.stack.yml': '71 missing-property, 121 missing-sub, 345 missing-sub',
  'workloads/rdws-prod.stack.yml': '151 missing-sub, 257 aws-E1154, 258 aws-E1154',
  'workloads/static-site.stack.yml': '144 missing-property, 384 missing-property, 446 missing-property',
  'workloads/svc-nlb-prod.stack.yml': '346 missing-property, 635 missing-property, 700 missing-property',
  'workloads/svc-prod.stack.yml': '479 missing-property, 584 missing-property, 758 missing-property',
  'workloads/worker-test.stack.yml': '383 missing-property, 477 missing-property, 1209 missing-property',
  // A bucket name that is still a build placeholder.
  'deployment/aws-waf-security-automations-webacl.template': '431 aws-F3031',
  'deployment/aws-waf-security-automations.template':
    '1468 aws-F3031, 1767 aws-F3031, 2108 aws-F3031, 2198 aws-F3031, 2401 aws-F3031',
  // Defaults that cannot be deployed: empty ids, an empty certificate, subnets with one range, and a rule that asks for a choice.
  'templates/VPCFlowLogs-main.cfn.yaml': '179 rule',
  'static-website/static-website.yaml': '216 invalid-property',
  'templates/aurora_postgres.template.yaml': '618 aws-E1151',
  'quickstart/nat-instance.json': '78 aws-E1154, 81 aws-E1150, 83 aws-E1150, 129 aws-E1152',
  'quickstart/vpc-management.json': '504 aws-E3060, 522 aws-E3060, 649 aws-E1152',
  // Subnets named without a Ref, and references to resources that the defaults switch off.
  'templates/ADCONNECTOR.cfn.yaml': '347 aws-F3031, 348 aws-F3031, 350 switched-off',
  'cognito/template.yaml': '97 switched-off',
  // SAM without its transform.
  'apigw-mutualtls-lambda/template.yaml': '7 invalid-section, 85 needs-transform',
  // Functions in a VPC whose roles may not make a network interface, and a log group whose key is closed to it.
  'SapPrivateLink/SapPrivateLink.json': '210 missing-dependency',
  'SapPrivateLink/SapPrivateLink.yaml': '146 missing-dependency',
  'templates/DIRECTORY_SETTINGS.cfn.json': '429 missing-dependency',
  'ECS/ECS_Schedule_Example.yaml': '150 mismatch',
  // Test fixtures of cfn-lint, in which two meshes come out with one name.
  'good/functions_findinmap_default_value.yaml': '5 held-twice',
  'good/functions_findinmap_enhanced.yaml': '13 held-twice',
  // Test fixtures of other tools: a database without a user, a subnet of /8, calls that are meant to be wrong, and a map as the value of a tag.
  'transform/language_extension.yaml': '51 invalid-property, 51 invalid-property, 94 invalid-property',
  'integration/get-stack-output.yaml': '47 invalid-function, 54 invalid-function',
  'templates/anchors.yaml': '17 wrong-type',
};

test.skipIf(!DATA)('the real templates have these errors and no others', { timeout: 600_000 }, async () => {
  const found: Record<string, string> = {};
  for (const { name, text } of realTemplates()) {
    const errors = (await problemsIn(text)).problems.filter(isError).toSorted((a, b) => a.range.line - b.range.line);
    if (errors.length > 0)
      found[name.split('/').slice(-2).join('/')] = errors.map(({ range, code }) => `${range.line} ${code}`).join(', ');
  }
  expect(found).toEqual(ERRORS);
});
