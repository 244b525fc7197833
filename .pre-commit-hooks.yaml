- id: scopa-logs
  name: Validate Scopa records
  entry: scopa-logs validate
  language: python
  files: \.(jsonl|scopa)$
  require_serial: true
