Stage: prod
DatabaseClass: db.m7g.large
StorageGiB: 100
KeepOrdersDays: 14
