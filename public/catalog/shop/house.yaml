# The house rules, for a template that another team owns.
- op: set
  target: { type: AWS::S3::Bucket }
  path: DeletionPolicy
  value: Retain

# `file` reaches into the nested stack.
- op: set
  file: database.yaml
  target: { type: AWS::RDS::DBInstance }
  path: Properties.BackupRetentionPeriod
  value: 14
