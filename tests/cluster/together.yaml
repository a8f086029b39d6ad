# Each line that ends in a marker gets that warning, and no other line gets any.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec:
      serviceAccountName: wbe  #! rule.dangling-reference
      initContainers:
        - name: prepare
          image: prepare:1
          envFrom:
            - configMapRef: {name: setings}  #! rule.dangling-reference
            - configMapRef: {name: extras, optional: true}
            - configMapRef: {name: elsewhere}  #! rule.dangling-reference
            - configMapRef: {name: anywhere}
            - secretRef: {name: external}
      containers:
        - name: web
          image: web:1
          ports: [{name: http, containerPort: 8080}, {name: dns, containerPort: 53, protocol: UDP}]
          lifecycle:
            postStart: {httpGet: {port: http}}
            preStop: {httpGet: {port: admin}}  #! rule.dangling-port
          readinessProbe: {httpGet: {port: http}}
          livenessProbe: {tcpSocket: {port: htp}}  #! rule.dangling-port
          startupProbe: {tcpSocket: {port: 9999}}
          env:
            - {name: A, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}
            - {name: B, valueFrom: {configMapKeyRef: {name: settings, key: color}}}  #! rule.dangling-reference
            - {name: C, valueFrom: {secretKeyRef: {name: keys, key: signing}}}
            - {name: D, valueFrom: {secretKeyRef: {name: keys, key: other}}}  #! rule.dangling-reference
            - {name: E, valueFrom: {secretKeyRef: {name: external, key: any}}}
      volumes:
        - {name: a, persistentVolumeClaim: {claimName: uploads}}  #! rule.dangling-reference
        - {name: b, persistentVolumeClaim: {claimName: data-db-0}}
        - {name: c, configMap: {name: kube-root-ca.crt}}
        - {name: d, secret: {secretName: keys, items: [{key: nope, path: a}]}}  #! rule.dangling-reference
        - {name: e, projected: {sources: [{configMap: {name: nope}}]}}  #! rule.dangling-reference
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: db-headless  #! rule.dangling-reference
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {serviceAccountName: default, serviceAccount: unused, containers: [{name: db, image: "db:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: elsewhere, namespace: other}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: anywhere}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: elsewhere, namespace: other}}  #! rule.duplicate-object
  - {apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: shop}, stringData: {signing: Zq9hunterXk}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ports:
    - {name: a, port: 80, targetPort: http}
    - {name: b, port: 81, targetPort: 8080}
    - {name: c, port: 8080}
    - {name: d, port: 82, targetPort: https}  #! rule.dangling-port
    - {name: e, port: 83, targetPort: 8081}  #! rule.dangling-port
    - {name: f, port: 84}  #! rule.dangling-port
    - {name: g, port: 53, targetPort: dns, protocol: UDP}
    - {name: h, port: 53, targetPort: dns}  #! rule.dangling-port
---
apiVersion: v1
kind: Service
metadata: {name: db, namespace: shop}
spec:
  selector: {app: db, statefulset.kubernetes.io/pod-name: db-0}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata: {name: typo, namespace: shop}
spec:
  selector:
    app: web
    tier: frnt  #! rule.dangling-selector
  ports: [{port: 80, targetPort: unknown}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: mixed, namespace: shop}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: db, tier: front}}  #! rule.dangling-selector
---
apiVersion: v1
kind: List
items:
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: all, namespace: other}
    spec: {podSelector: {}}
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: some, namespace: shop}
    spec: {podSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}}
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: none, namespace: shop}
    spec: {podSelector: {matchExpressions: [{key: app, operator: DoesNotExist}]}}  #! rule.dangling-selector
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: db, namespace: shop}
spec:
  maxReplicas: 3
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: db}  #! rule.dangling-reference
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  defaultBackend: {service: {name: front, port: {number: 80}}}  #! rule.dangling-reference
  rules:
    - http:
        paths:
          - {path: /a, pathType: Prefix, backend: {service: {name: web, port: {name: a}}}}
          - {path: /b, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}  #! rule.dangling-port
          - {path: /c, pathType: Prefix, backend: {service: {name: web, port: {number: 443}}}}  #! rule.dangling-port
---
apiVersion: gateway.networking.k8s.io/v1  #! contract.unchecked
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  rules:
    - backendRefs:
        - {name: web, port: 80}
        - {name: web, port: 443}  #! rule.dangling-port
        - {name: cart, port: 80}  #! rule.dangling-reference
        - {name: cart, namespace: theirs, port: 80}
        - {name: bucket, group: storage.example.org, kind: Bucket}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}  #! rule.dangling-reference
subjects:
  - {kind: ServiceAccount, name: web, namespace: shop}
  - {kind: ServiceAccount, name: worker, namespace: shop}  #! rule.dangling-reference
  - {kind: ServiceAccount, name: prometheus, namespace: monitoring}
  - {kind: Group, name: developers}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: viewers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
---
apiVersion: v1
kind: Pod
metadata: {name: old, namespace: shop, labels: {app: old}}
spec: {serviceAccount: nope, containers: [{name: a, image: "a:1"}]}  #! rule.dangling-reference
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: auditor, namespace: monitoring}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: auditor, namespace: other}  #! rule.duplicate-object
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: auditors, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: auditor}
