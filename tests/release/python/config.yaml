post_hooks: []
content_type_overrides:
  image/svg+xml: text/plain
  application/yaml: application/json
