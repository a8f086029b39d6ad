policies: [org.ncl]
cases:
  - name: the shop as it is
    workspace: {mode: staging, extends: [../shop.yaml]}
    expect: []
  - name: an image from elsewhere
    workspace: {platform: false, services: {custom_services: {web: {image: "nginx:1.27"}}}}
    expect: [our-registry]
  - name: a service with no health check
    workspace:
      mode: staging
      extends: [../shop.yaml]
      services: {custom_services: {web: {health_check: null}}}
    expect: [has-probe]
  - name: a Job needs no probe
    object: {kind: Job, spec: {template: {spec: {containers: [{name: once}]}}}}
    expect: []
