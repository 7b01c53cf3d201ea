# Gauges are the same on every node, so rules take their max. Counters are each node's own, so rules sum them.
groups:
  - name: corridor
    rules:
      - alert: HubDown
        expr: up{job="corridor"} == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: LedgerUnreadable
        # Only NaN differs from itself.
        expr: corridor_dead_letters_open != corridor_dead_letters_open
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot read the ledger"}
      - alert: NodesDiffer
        expr: count(count_values("fingerprint", corridor_configuration)) > 1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: The hubs run different configurations or routes}
      - alert: CorrespondentDown
        expr: max by (correspondent) (corridor_lane_down) == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.correspondent }} is down, and its payments are held"}
      - alert: LaneLeftPaused
        expr: max by (correspondent) (corridor_lane_paused * corridor_lane_waiting) > 0
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.correspondent }} is paused while payments wait"}
      - alert: OutcomesUnknown
        expr: max(corridor_payments{state="UNKNOWN"}) > 0
        for: 30m
        labels: {severity: page}
        annotations: {summary: There have been payments of unknown outcome for half an hour}
      - alert: DeadLettersWaiting
        expr: max(corridor_oldest_record_age_seconds{topic=~".+[.]dlt"}) > 900
        labels: {severity: ticket}
        annotations: {summary: A dead letter has been open for over 15 minutes}
      - alert: RetriesBehind
        expr: max by (topic) (corridor_oldest_record_age_seconds{topic=~".+[.]retry[.].+"}) > 900
        labels: {severity: page}
        annotations: {summary: "{{ $labels.topic }} is not being read"}
      - alert: AttemptsFailing
        expr: >
          sum by (correspondent) (rate(corridor_attempts_total{outcome=~"transient|ambiguous"}[5m]))
          / sum by (correspondent) (rate(corridor_attempts_total[5m])) > 0.2
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "Over a fifth of the attempts at {{ $labels.correspondent }} fail"}
