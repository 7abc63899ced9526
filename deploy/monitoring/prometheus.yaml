rule_files: [alerts.yaml]

scrape_configs:
  - job_name: weft
    scheme: https
    metrics_path: /actuator/prometheus
    # Each instance by itself, not through the load balancer.
    static_configs:
      - targets: ["weft1.example.net:8080", "weft2.example.net:8080"]
    oauth2: &weft-login
      client_id: prometheus
      client_secret_file: /etc/prometheus/weft-secret
      token_url: https://login.example.net/realms/weft/protocol/openid-connect/token
  - job_name: weft-ports
    scheme: https
    metrics_path: /api/v1/telemetry/metrics
    # Keeps the scheduler's job in the label "job".
    honor_labels: true
    static_configs:
      - targets: ["weft1.example.net:8080"]
    oauth2: *weft-login
