# For a team's own Prefect server; `hottopic serve` needs none of this. See docs/operating.md.
# For another collection, copy the first two deployments and change their names and `collection`.
name: hottopic

# The worker runs the hottopic that is installed beside it, so there is no code to fetch.
pull: []

definitions:
  work_pool: &work_pool
    name: hottopic

deployments:
  - name: default
    entrypoint: hottopic.flows.scheduled.scheduled_crawl
    parameters: { collection: default }
    work_pool: *work_pool
    schedules:
      - interval: 900

  - name: default
    entrypoint: hottopic.flows.scheduled.scheduled_report
    parameters: { collection: default }
    work_pool: *work_pool
    schedules:
      # The first run at or after the collection's own `report_at` sends the digest.
      - cron: "0 * * * *"

  - name: on-demand
    entrypoint: hottopic.flows.daily.daily
    work_pool: *work_pool

  - name: on-demand
    entrypoint: hottopic.flows.backfill.backfill
    work_pool: *work_pool
