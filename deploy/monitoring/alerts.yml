# Prometheus's alert rules for gamed. Each site is one job, whose name begins with "gamed".
# docs/monitoring.md says what each alert means, and what to do.

groups:
  - name: gamed
    rules:
      - alert: GamedDown
        expr: up{job=~"gamed.*"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus."

      - alert: GamedNotScraped
        expr: absent(up{job=~"gamed.*"})
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Prometheus has no target in a job whose name begins with gamed.

      - alert: GamedNotReady
        expr: gamed_ready == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is running, but is not ready for players."

      - alert: GamedKeepsRestarting
        expr: changes(process_start_time_seconds{job=~"gamed.*"}[30m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has started {{ $value }} times in 30 minutes."

      - alert: GamedLogsErrors
        expr: increase(gamed_logged_errors_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has logged an error in the last 15 minutes."

      - alert: GamedCannotStore
        expr: gamed_storage_unavailable == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot write to its database. Do not kill it."

      - alert: GamedDiskNearlyFull
        expr: gamed_disk_free_bytes < 2 * 1024 ^ 3
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanize1024 }}B of disk left."

      - alert: GamedStoreNearlyFull
        expr: max by (job) (gamed_stored_bytes / gamed_store_limit_bytes) > 0.85
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.job }} has used {{ $value | humanizePercentage }} of store_bytes."

      - alert: GamedBackupOld
        expr: time() - max by (job) (gamed_last_backup_timestamp_seconds) > 26 * 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.job }} has had no backup in the last 26 hours."

      - alert: GamedFull
        expr: avg_over_time(gamed_full[10m]) > 0.2
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is overloaded, and refuses new rooms."

      - alert: GamedTicksLate
        expr: >-
          sum by (job, instance) (rate(gamed_tick_lateness_seconds_bucket{le="0.05"}[5m]))
          / sum by (job, instance) (rate(gamed_tick_lateness_seconds_count[5m])) < 0.95
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "On {{ $labels.instance }}, more than 5% of ticks begin over 50 ms late."

      - alert: GamedBusy
        expr: rate(process_cpu_seconds_total{job=~"gamed.*"}[5m]) > 0.8
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of a core."

      - alert: GamedFewDescriptors
        expr: process_open_fds{job=~"gamed.*"} / process_max_fds > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has used most of its file descriptors."

      - alert: GamedReportsWaiting
        expr: sum by (job) (gamed_open_reports) > 0
        for: 12h
        labels: { severity: info }
        annotations:
          summary: "On {{ $labels.job }}, reports have been waiting for a moderator for 12 hours."

  # One process gives none of these metrics, so there they never fire.
  - name: gamed-cluster
    rules:
      - alert: GamedNodeOffDatabase
        expr: gamed_node_lease_age_seconds > 10
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach PostgreSQL."

      - alert: GamedNodeOffBus
        expr: gamed_node_on_bus == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach Valkey."

      - alert: GamedNodeWithoutLobby
        expr: gamed_node_has_lobby == 0 and gamed_node_on_bus == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} hears from no coordinator, so nobody can log in there."

      - alert: GamedSeveralCoordinators
        expr: sum by (job) (gamed_node_coordinator) > 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "The nodes of {{ $labels.job }} are not one cluster."
