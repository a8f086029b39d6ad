# A comment gives the code of the fault on its line, and words from its message or help.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: My_Web # rule.resource-name: `My_Web` is not a valid name for a Deployment
  labels:
    version: 1.0+build # rule.valid-labels: an annotation can hold any text
spec:
  replicas: -1 # contract.value: a whole number, 0 or more
  minReadySeconds: 900 # rule.valid-object: times out after 600 s
  selector:
    matchLabels:
      app: shop # rule.valid-object: the same `app: shop`
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never # rule.valid-object: work that ends is a Job
      containers:
        - name: web
          image: nginx:1.27
          ports:
            - name: prometheus-metrics # contract.value: at most 15
              containerPort: 99999 # contract.value: a port from 1 to 65535
          env:
            - name: A
              value: b
              valueFrom: {secretKeyRef: {name: a, key: b}} # rule.valid-object: but not both
          resources:
            requests:
              memory: 256Mi # rule.valid-object: `m` means thousandths of a byte
            limits: {memory: 512m}
          livenessProbe:
            httpGet: {port: "80"} # contract.type: drop the quotes
          volumeMounts:
            - name: confg # rule.patch-volumes: or use `config`
              mountPath: /etc/web
        - name: web # rule.valid-object: two containers are called `web`
          image: envoy:1
      volumes:
        - name: config
          configMap:
            name: web
            defaultMode: 644 # contract.value: write 0644 or 420
---
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
    - name: a # rule.valid-object: this container has no image
  volumes:
    - name: my_files # contract.value: lower-case letters, digits and inner `-`
    - name: both
      configMap: {name: a}
      emptyDir: {} # rule.valid-object: only one of `configMap` and `emptyDir`
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: 0 3 * * 7 # rule.valid-object: where Sunday is 0
  timeZone: Europe/Pariss # contract.enum: did you mean `Europe/Paris`?
  jobTemplate:
    spec:
      template:
        spec: # rule.valid-object: set `restartPolicy` to OnFailure or Never
          containers: [{name: a, image: "a:1"}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
    - port: 80 # rule.valid-object: needs a name
    - name: https
      port: 443
      nodePort: 30443 # rule.valid-object: set `type` to NodePort or LoadBalancer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  egress:
    - to:
        - ipBlock:
            cidr: 10.0.0.0/16
            except: [10.1.0.0/24] # rule.valid-object: not a smaller part of `10.0.0.0/16`
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  conf/app.ini: a # contract.key: is not a key that can be a file's name
---
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/tls # rule.valid-object: needs the key `tls.key`
stringData: {tls.crt: a}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: web} # rule.valid-object: needs its namespace
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widget.acme.dev # rule.valid-object: call it `widgets.acme.dev`
spec:
  group: acme.dev
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            tags: {type: array} # rule.valid-object: an array needs `items`
          x-kubernetes-validations:
            - rule: self.size = 3 # contract.cel: CEL compares with `==`
            - rule: size(tags) > 0 # contract.cel: a field is read as `self.tags`
