apiVersion: 1
providers:
  - {name: corridor, type: file, options: {path: /var/lib/dashboards}}
