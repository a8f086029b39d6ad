# What all of the team's environments share. A block that an environment does not select, such
# as `k8s_config` on a laptop, is left out there.
policies: [policy.ncl]

service_defaults:
  k8s_config: {image_pull_secret: acme-registry}

services:
  orchestrator:
    image: registry.acme.dev/platform/orchestrator:2.4.1
    k8s_config: {image_pull_secret: acme-registry}
  control_center:
    image: registry.acme.dev/platform/control-center:2.4.1
    k8s_config: {image_pull_secret: acme-registry}
  custom_services:
    billing:
      image: registry.acme.dev/shop/billing:1.8.0
      ports:
        http: {port: 8080, publish: 8080}
      health_check: {endpoint: /healthz}
      depends_on: {database: healthy}
      env:
        DATABASE_URL: postgres://billing:${secret:DB_PASSWORD}@${service:database.address}/billing
        STRIPE_API_KEY: ${secret:stripe/api-key}
      config:
        currency: EUR
        invoice_day: 1
