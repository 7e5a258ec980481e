# For a team's own Prefect server; `hottopic serve` needs none of this. See docs/operating.md.
# For another collection, copy the first three deployments and change their names, `collection` and tags.
name: hottopic

# The worker runs the hottopic that is installed beside it, so there is no code to fetch.
pull: []

definitions:
  work_pool: &work_pool
    name: hottopic
  # One run does the work of all that were missed, so after an outage the others are cancelled.
  one_at_a_time: &one_at_a_time
    limit: 1
    collision_strategy: CANCEL_NEW

deployments:
  - name: default-crawl
    entrypoint: hottopic.flows.scheduled.scheduled_crawl
    parameters: { collection: default }
    tags: [hottopic, default]
    work_pool: *work_pool
    concurrency_limit: *one_at_a_time
    schedules:
      - interval: 900
        slug: every-15-minutes

  - name: default-report
    entrypoint: hottopic.flows.scheduled.scheduled_report
    parameters: { collection: default }
    tags: [hottopic, default]
    work_pool: *work_pool
    concurrency_limit: *one_at_a_time
    schedules:
      # The first run at or after the collection's own `report_at` sends the digest.
      - cron: "0 * * * *"
        slug: hourly

  - name: default-rank-again
    entrypoint: hottopic.flows.backfill.rank_again
    parameters: { collection: default }
    tags: [hottopic, default]
    work_pool: *work_pool
    concurrency_limit: 1

  - name: on-demand
    entrypoint: hottopic.flows.daily.daily
    tags: [hottopic]
    work_pool: *work_pool
    concurrency_limit: 2

  - name: on-demand
    entrypoint: hottopic.flows.backfill.backfill
    tags: [hottopic]
    work_pool: *work_pool
    concurrency_limit: 1
