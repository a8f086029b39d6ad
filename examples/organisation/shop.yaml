# The app, stated once for all environments.
platform: false
services:
  custom_services:
    web:
      image: registry.acme.dev/shop/web:2.1.0
      ports: {http: 8080}
      health_check: {endpoint: /ready}
      env:
        CART_URL: ${service:cart.url}
        SESSION_KEY: ${secret:web/session-key}
    cart:
      image: registry.acme.dev/shop/cart:1.4.0
      ports: {http: 8080}
      health_check: {endpoint: /ready}
      volumes: {baskets: {path: /data, size: 5Gi}}
