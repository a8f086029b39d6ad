apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: shop-staging
  labels:
    app.kubernetes.io/name: web
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop-staging
  labels:
    app.kubernetes.io/name: web
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: web
      app.kubernetes.io/part-of: provisioning
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: web
        app.kubernetes.io/part-of: provisioning
        app.kubernetes.io/managed-by: provctl
        app.kubernetes.io/version: 2.1.0
    spec:
      serviceAccountName: web
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: web
        image: registry.acme.dev/shop/web:2.1.0
        imagePullPolicy: IfNotPresent
        env:
        - name: SESSION_KEY
          valueFrom:
            secretKeyRef:
              name: web
              key: session-key
        - name: CART_URL
          value: http://cart.shop-staging.svc:8080
        ports:
        - name: http
          containerPort: 8080
          protocol: TCP
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
          limits:
            cpu: 500m
            memory: 256Mi
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          timeoutSeconds: 5
          failureThreshold: 60
        livenessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 3
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 3
          successThreshold: 2
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop-staging
  labels:
    app.kubernetes.io/name: web
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: web
    app.kubernetes.io/part-of: provisioning
  ports:
  - name: http
    protocol: TCP
    port: 8080
    targetPort: 8080
