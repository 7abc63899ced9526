rule_files: [../../../../deploy/monitoring/alerts.yaml]
tests:
  - name: two instances give one alert, and only for the pool that is low
    interval: 1m
    input_series:
      - {series: 'weft_pool_values{instance="a",pool="pkey",state="free"}', values: 9x20}
      - {series: 'weft_pool_values{instance="a",pool="pkey",state="used"}', values: 91x20}
      - {series: 'weft_pool_values{instance="b",pool="pkey",state="free"}', values: 9x20}
      - {series: 'weft_pool_values{instance="b",pool="pkey",state="used"}', values: 91x20}
      - {series: 'weft_pool_values{instance="a",pool="l2-vni",state="free"}', values: 15x20}
      - {series: 'weft_pool_values{instance="a",pool="l2-vni",state="used"}', values: 85x20}
      - {series: 'weft_pool_values{instance="b",pool="l2-vni",state="free"}', values: 15x20}
      - {series: 'weft_pool_values{instance="b",pool="l2-vni",state="used"}', values: 85x20}
    alert_rule_test:
      - eval_time: 18m
        alertname: WeftPoolLow
        exp_alerts:
          - exp_labels: {pool: pkey, severity: warning}
            exp_annotations: {summary: Less than a tenth of the pool pkey is free}
  - name: a failing device is named
    interval: 1m
    input_series:
      - {series: 'weft_sync_duration_seconds_count{instance="a",target="ufm",outcome="faulted"}', values: 0+5x20}
      - {series: 'weft_sync_duration_seconds_count{instance="b",target="ufm",outcome="ok"}', values: 0+5x20}
      - {series: 'weft_sync_duration_seconds_count{instance="a",target="metal",outcome="faulted"}', values: 0+1x20}
      - {series: 'weft_sync_duration_seconds_count{instance="a",target="metal",outcome="ok"}', values: 0+9x20}
    alert_rule_test:
      - eval_time: 18m
        alertname: WeftDeviceFailing
        exp_alerts:
          - exp_labels: {target: ufm, severity: warning}
            exp_annotations: {summary: Over a quarter of the work on ufm fails}
