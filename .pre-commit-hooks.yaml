# docs/start/pre-commit.md describes this hook.
- id: kernelpin-lint
  name: kernelpin lint
  description: Check TensileLite configs and logic files strictly. It needs kernelpin on the PATH.
  language: system
  entry: kernelpin lint --skip-other-yaml
  args: [--] # A file's name may start with a dash.
  files: (?i)\.ya?ml$
  require_serial: true # kernelpin has threads of its own.
