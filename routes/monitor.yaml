# Alerts about the hub as a whole. They leave, like all others, through outbox.yaml.

- route:
    id: watch
    description: Alerts when dead letters pile up, or when anything has waited too long
    routeConfigurationId: next-tick
    from:
      uri: timer:watch
      parameters: {period: 1000}
      steps:
        - bean: {ref: backlogMonitor, method: check}

- route:
    id: tend-breakers
    description: Alerts when a correspondent is down, and probes it until it is back
    routeConfigurationId: next-tick
    from:
      uri: timer:breakers
      parameters: {period: 1000, delay: 0}
      steps:
        - bean: {ref: circuitBreakers, method: update}

- route:
    id: mark-kafka
    description: Holds the ledger against what Kafka knows of it, and restores one that has gone back in time
    routeConfigurationId: next-tick
    from:
      uri: timer:mark
      parameters: {period: 1000, fixedRate: false}
      steps:
        - bean: {ref: restoreCoordinator, method: compareWithKafka}
