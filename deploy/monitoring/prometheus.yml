# Prometheus's settings for a gamed on the same machine. docs/monitoring.md explains them.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Without an Alertmanager, alerts are only shown on Prometheus's own page.
#alerting:
#  alertmanagers:
#    - static_configs:
#        - targets: ["127.0.0.1:9093"]

scrape_configs:
  # One job for each site, with a name that begins with "gamed".
  - job_name: gamed
    static_configs:
      # For a cluster, list every node's own address, and not the proxy's.
      - targets: ["127.0.0.1:8080"]
