apiVersion: v1
kind: ServiceAccount
metadata:
  name: cart
  namespace: shop
  labels:
    app.kubernetes.io/name: cart
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
automountServiceAccountToken: false
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: cart-baskets
  namespace: shop
  labels:
    app.kubernetes.io/name: cart
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  namespace: shop
  labels:
    app.kubernetes.io/name: cart
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cart
      app.kubernetes.io/part-of: provisioning
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cart
        app.kubernetes.io/part-of: provisioning
        app.kubernetes.io/managed-by: provctl
        app.kubernetes.io/version: 1.4.0
    spec:
      serviceAccountName: cart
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
      - name: cart
        image: registry.acme.dev/shop/cart:1.4.0
        imagePullPolicy: IfNotPresent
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
            memory: 512Mi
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
        volumeMounts:
        - name: baskets
          mountPath: /data
      volumes:
      - name: baskets
        persistentVolumeClaim:
          claimName: cart-baskets
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
  labels:
    app.kubernetes.io/name: cart
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: cart
    app.kubernetes.io/part-of: provisioning
  ports:
  - name: http
    protocol: TCP
    port: 8080
    targetPort: 8080
