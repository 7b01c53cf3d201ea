# promtool test rules rules-test.yml: each alert is silent at first, and then fires.
rule_files: [rules.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="corridor",instance="a"}', values: 1 0x5}
    alert_rule_test:
      - {alertname: HubDown, eval_time: 1m, exp_alerts: []}
      - alertname: HubDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, job: corridor, instance: a}
            exp_annotations: {summary: "a does not answer"}
  - interval: 1m
    input_series:
      - {series: 'corridor_dead_letters_open{instance="a"}', values: 3 NaN NaN NaN}
    alert_rule_test:
      - {alertname: LedgerUnreadable, eval_time: 1m, exp_alerts: []}
      - alertname: LedgerUnreadable
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, instance: a}
            exp_annotations: {summary: "a cannot read the ledger"}
  - interval: 1m
    input_series:
      - {series: 'corridor_lane_down{correspondent="northgate",instance="a"}', values: 0 1x5}
      - {series: 'corridor_lane_down{correspondent="northgate",instance="b"}', values: 0 1x5}
    alert_rule_test:
      - {alertname: CorrespondentDown, eval_time: 1m, exp_alerts: []}
      - alertname: CorrespondentDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, correspondent: northgate}
            exp_annotations: {summary: "northgate is down, and its payments are held"}
  - interval: 1m
    input_series:
      - {series: 'corridor_lane_paused{correspondent="northgate"}', values: 1x60}
      - {series: 'corridor_lane_waiting{correspondent="northgate"}', values: 0x9 4x50}
    alert_rule_test:
      - {alertname: LaneLeftPaused, eval_time: 35m, exp_alerts: []}
      - alertname: LaneLeftPaused
        eval_time: 41m
        exp_alerts:
          - exp_labels: {severity: ticket, correspondent: northgate}
            exp_annotations: {summary: "northgate is paused while payments wait"}
  - interval: 1m
    input_series:
      - {series: 'corridor_payments{state="UNKNOWN"}', values: 1x9 0 2x50}
    alert_rule_test:
      - {alertname: OutcomesUnknown, eval_time: 35m, exp_alerts: []}
      - alertname: OutcomesUnknown
        eval_time: 42m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "There have been payments of unknown outcome for half an hour"}
  - interval: 1m
    input_series:
      - {series: 'corridor_oldest_record_age_seconds{topic="corridor.dlt"}', values: 0+60x20}
    alert_rule_test:
      - {alertname: DeadLettersWaiting, eval_time: 15m, exp_alerts: []}
      - alertname: DeadLettersWaiting
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "A dead letter has been open for over 15 minutes"}
  - interval: 1m
    input_series:
      - {series: 'corridor_oldest_record_age_seconds{topic="corridor.retry.10m"}', values: 0+60x20}
      - {series: 'corridor_oldest_record_age_seconds{topic="corridor.dlt"}', values: 9000x20}
    alert_rule_test:
      - {alertname: RetriesBehind, eval_time: 15m, exp_alerts: []}
      - alertname: RetriesBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: page, topic: corridor.retry.10m}
            exp_annotations: {summary: "corridor.retry.10m is not being read"}
  - interval: 1m
    input_series:
      - {series: 'corridor_attempts_total{correspondent="northgate",outcome="settled"}', values: 0+90x40}
      - {series: 'corridor_attempts_total{correspondent="northgate",outcome="ambiguous"}', values: 0+10x15 200+50x25}
    alert_rule_test:
      - {alertname: AttemptsFailing, eval_time: 15m, exp_alerts: []}
      - alertname: AttemptsFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: ticket, correspondent: northgate}
            exp_annotations: {summary: "Over a fifth of the attempts at northgate fail"}
  - interval: 1m
    input_series:
      - {series: 'corridor_configuration{instance="a"}', values: 7x30}
      - {series: 'corridor_configuration{instance="b"}', values: 7x14 9x15}
    alert_rule_test:
      - {alertname: NodesDiffer, eval_time: 20m, exp_alerts: []}
      - alertname: NodesDiffer
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "The hubs run different configurations or routes"}
