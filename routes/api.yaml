# The HTTP API. Tokens, roles and the size limit are checked before a request gets here.

- rest:
    path: /api
    post:
      - {path: /payments, to: "direct:api-submit-payment"}
      - {path: /reports, to: "direct:api-submit-report"}
    get:
      - {path: /payments, to: "direct:api-list-payments"}
      - {path: "/payments/{uetr}", to: "direct:api-show-payment"}
      - {path: /summary, to: "direct:api-summary"}
      - {path: /dead-letters, to: "direct:api-list-dead-letters"}
      - {path: "/dead-letters/{id}", to: "direct:api-show-dead-letter"}
      - {path: /alerts, to: "direct:api-list-alerts"}

- route:
    id: api-submit-payment
    description: Takes one payment, by the same path as the brokers
    routeConfigurationId: problem
    from:
      uri: direct:api-submit-payment
      steps:
        - bean: {ref: requests, method: arrive}
        - to: direct:admit
        - bean: {ref: paymentsApi, method: submitted}

- route:
    id: api-submit-report
    description: Takes one report from a bank
    routeConfigurationId: problem
    from:
      uri: direct:api-submit-report
      steps:
        - bean: {ref: requests, method: arrive}
        - bean: {ref: reports, method: store}
        - bean: {ref: requests, method: accepted}

- route:
    id: api-list-payments
    description: Lists payments
    routeConfigurationId: problem
    from:
      uri: direct:api-list-payments
      steps:
        - bean: {ref: paymentsApi, method: list}

- route:
    id: api-show-payment
    description: Shows a payment with its trail
    routeConfigurationId: problem
    from:
      uri: direct:api-show-payment
      steps:
        - bean: {ref: paymentsApi, method: show}

- route:
    id: api-summary
    description: Counts payments by state, and open dead letters
    routeConfigurationId: problem
    from:
      uri: direct:api-summary
      steps:
        - bean: {ref: paymentsApi, method: summary}

- route:
    id: api-list-dead-letters
    description: Lists dead letters
    routeConfigurationId: problem
    from:
      uri: direct:api-list-dead-letters
      steps:
        - bean: {ref: deskApi, method: listDeadLetters}

- route:
    id: api-show-dead-letter
    description: Shows a dead letter
    routeConfigurationId: problem
    from:
      uri: direct:api-show-dead-letter
      steps:
        - bean: {ref: deskApi, method: showDeadLetter}

- route:
    id: api-list-alerts
    description: Lists alerts
    routeConfigurationId: problem
    from:
      uri: direct:api-list-alerts
      steps:
        - bean: {ref: deskApi, method: listAlerts}
