global: {scrape_interval: 15s, evaluation_interval: 15s}
rule_files: [rules.yml]
scrape_configs:
  - job_name: corridor
    metrics_path: /actuator/prometheus
    authorization: {credentials_file: /run/secrets/metrics-token}
    static_configs:
      - targets: ["hub-1:8080", "hub-2:8080"]
