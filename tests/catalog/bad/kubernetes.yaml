apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replica: 2 # contract.unknown-field: did you mean `replicas`?
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web, version: 2} # contract.type: quote it
    spec:
      containers:
        - name: web
          image: example.com/web:1
          imagePullPolicy: always # contract.enum: did you mean `Always`?
          ports:
            - name: http # contract.missing-field: containerPort
            - containerPort: "80" # contract.type: drop the quotes
          resources:
            limits:
              memory: 512MB # contract.type: a quantity
              cpu: 1K # contract.type: a quantity
          livenessProbe:
            tcpSocket: {port: 80.5} # contract.type: a port from 1 to 65535, or the name of one
---
apiVersion: apps/v1
kind: Deploymnet # contract.enum: did you mean `Deployment`?
metadata: {name: web}
---
apiVersion: extensions/v1beta1 # contract.enum: use `apps/v1`
kind: Deployment
metadata: {name: web}
---
apiVersion: batch/v1beta1 # contract.enum: use `batch/v1`
kind: CronJob
metadata: {name: nightly}
---
apiVersion: policy/v1beta1 # contract.enum: has no such kind
kind: PodSecurityPolicy
metadata: {name: strict}
---
apiVersion: app/v1 # contract.enum: use `apps/v1`
kind: Deployment
metadata: {name: web}
---
kind: Namespace # contract.missing-field: apiVersion
metadata: {name: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: web}
data:
  settings: not base64 # contract.value: base64
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  creationTimestamp: yesterday # contract.value: a time
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: highest}
value: 3000000000 # contract.value: 32 bits
---
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: Nodeport # contract.enum: did you mean `NodePort`?
