- id: uno-validate
  name: uno validate
  description: Check UNO rule files, run their tests, and have bots play them.
  entry: uno validate --confine
  language: python
  types: [yaml]
  # Other YAML files would be reported as faulty rules. Set `files` to say where yours are.
  files: (^|/)(rules|rulesets)/|\.uno\.ya?ml$
  exclude: (^|/)\.
  require_serial: true
