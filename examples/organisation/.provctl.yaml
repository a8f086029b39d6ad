# This applies to every workspace at or below this folder.
modes:
  staging:
    from: multi_user
    doc: Like production, but small
    preset: modes/staging.yaml
policies: [policy/org.ncl]
no_waivers: [our-registry, literal-secret]
