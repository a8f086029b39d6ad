"""What kubectl and a Kubernetes API server would say about objects, without asking one."""
