Stage: dev
