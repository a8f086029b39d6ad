security: {network_isolation: true, connections: declared}
service_defaults:
  resources: {cpu_limit: 500m, memory_limit: 256Mi}
