# Alerts about the hub as a whole. They leave, like all others, through outbox.yaml.

- route:
    id: watch
    description: Alerts when dead letters pile up, or when anything has waited too long
    routeConfigurationId: next-tick
    from:
      uri: timer:watch
      parameters: {period: 1000}
      steps:
        - bean: {ref: watchman, method: look}
