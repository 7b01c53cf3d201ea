# What a JMS broker does without a word to its consumers.

- route:
    id: watch-queues
    description: Alerts when the broker has dropped unread messages, and frees a queue whose first message it cannot deliver
    routeConfigurationId: next-tick
    from:
      uri: timer:queues
      parameters: {period: 4000, fixedRate: false}
      steps:
        - bean: {ref: queueMonitor, method: check}

# One route is made from this for the embedded broker, which moves a payment here when its time to live runs out.
- routeTemplate:
    id: expired-intake
    parameters:
      - name: queue
    route:
      description: Keeps each payment that expired unread as a dead letter
      routeConfigurationId: until-stored
      from:
        uri: "jms:queue:{{queue}}"
        steps:
          - bean: {ref: deadLetterWriter, method: expired}
