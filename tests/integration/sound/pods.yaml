apiVersion: v1
kind: Pod
metadata:
  name: containers
  labels: {app: web, example.com/tier: front}
  annotations: {Example.COM/Note: any text, controller.kubernetes.io/pod-deletion-cost: "10"}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  initContainers:
  - {name: setup, image: "busybox:1.37", command: [sh, -c, "true"], ports: [{containerPort: 81, hostPort: 8080}]}
  containers:
  - name: app
    image: nginx:1.27
    imagePullPolicy: IfNotPresent
    terminationMessagePolicy: FallbackToLogsOnError
    workingDir: /srv
    args: [--quiet]
    ports:
    - {name: http, containerPort: 80, hostPort: 8080, hostIP: 10.0.0.1, protocol: TCP}
    - {name: dns, containerPort: 53, protocol: UDP}
    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
    lifecycle:
      postStart: {exec: {command: [touch, /tmp/up]}}
      preStop: {sleep: {seconds: 5}}
  - {name: agent, image: "agent:2", ports: [{containerPort: 9100, hostPort: 9100}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: probes.v1.2, namespace: default}
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 120
  revisionHistoryLimit: 3
  paused: false
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: tier, operator: In, values: [front]}, {key: old, operator: DoesNotExist}]
  template:
    metadata: {labels: {app: web, tier: front}, annotations: {checksum/config: abc}}
    spec:
      restartPolicy: Always
      initContainers:
      - name: proxy
        image: envoy:1
        restartPolicy: Always
        startupProbe: {grpc: {port: 9000, service: proxy}, failureThreshold: 30}
        resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
      containers:
      - name: app
        image: nginx:1.27
        lifecycle: {preStop: {httpGet: {path: /drain, port: 80}}}
        livenessProbe: {tcpSocket: {port: 80}, successThreshold: 1, terminationGracePeriodSeconds: 5}
        readinessProbe:
          httpGet: {path: /ready, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: "1"}]}
          initialDelaySeconds: 3
          periodSeconds: 10
          timeoutSeconds: 2
          successThreshold: 2
        startupProbe: {exec: {command: [check]}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: variables}
template:
  spec:
    containers:
    - name: app
      image: app:1
      env:
      - {name: log.level, value: debug}
      - {name: A, valueFrom: {secretKeyRef: {name: db, key: password, optional: true}}}
      - {name: B, valueFrom: {configMapKeyRef: {name: app, key: app.ini}}}
      - {name: C, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}
      - {name: D, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
      - {name: E, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
      - {name: F, valueFrom: {resourceFieldRef: {containerName: app, resource: requests.cpu, divisor: 1m}}}
      envFrom: [{prefix: APP_, configMapRef: {name: app}}, {secretRef: {name: db}}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {generateName: compute-}
spec:
  replicas: 1
  minReadySeconds: 1
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      resourceClaims:
      - {name: gpu, resourceClaimTemplateName: one-gpu}
      - {name: link, resourceClaimName: shared-link}
      containers:
      - name: app
        image: train:1
        resources:
          requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 1G, nvidia.com/gpu: 1}
          limits: {cpu: 2, memory: 1024Mi, nvidia.com/gpu: 1, hugepages-2Mi: 8Mi}
          claims: [{name: gpu, request: first}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: pod-resources}
template:
  spec:
    resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2, memory: 2Gi}}
    overhead: {cpu: 100m}
    initContainers: [{name: setup, image: "a:1", resources: {requests: {cpu: 1}}}]
    containers: [{name: app, image: "a:1", resources: {requests: {cpu: 600m}, limits: {memory: 1Gi}}}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: mounts}
template:
  spec:
    containers:
    - name: app
      image: app:1
      securityContext: {privileged: true}
      volumeMounts:
      - {name: config, mountPath: /etc/app.ini, subPath: conf/app.ini}
      - {name: tls, mountPath: /tls, readOnly: true, recursiveReadOnly: Enabled}
      - {name: host, mountPath: /host, mountPropagation: Bidirectional}
      - {name: cache, mountPath: /cache, subPathExpr: $(POD)}
      volumeDevices: [{name: disk, devicePath: /dev/xvda}]
    volumes:
    - {name: config, configMap: {name: app, defaultMode: 420, items: [{key: app.ini, path: conf/app.ini, mode: 256}]}}
    - {name: tls, secret: {secretName: tls, defaultMode: 256, optional: true}}
    - {name: host, hostPath: {path: /var/lib, type: Directory}}
    - {name: cache, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: disk, persistentVolumeClaim: {claimName: disk, readOnly: false}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: projections}
template:
  spec:
    containers: [{name: app, image: "a:1"}]
    volumes:
    - name: about
      downwardAPI:
        defaultMode: 420
        items:
        - {path: labels, fieldRef: {fieldPath: metadata.labels}, mode: 256}
        - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu}}
    - name: all
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
        - configMap: {name: ca, items: [{key: ca.crt, path: ca.crt}]}
        - secret: {name: db, items: [{key: password, path: db/password}]}
        - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {use: scratch}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: drivers}
template:
  spec:
    containers: [{name: app, image: "a:1"}]
    volumes:
    - {name: a, csi: {driver: secrets-store.csi.k8s.io, volumeAttributes: {class: vault}, nodePublishSecretRef: {name: login}}}
    - {name: b, nfs: {server: nas.example.com, path: /exports}}
    - {name: c, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 1, chapAuthSession: true, secretRef: {name: chap}}}
    - {name: d, fc: {targetWWNs: ["500a0982991b8dc5"], lun: 2}}
    - {name: e, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
    - {name: f, gcePersistentDisk: {pdName: disk}}
    - {name: g, gitRepo: {repository: "https://git.example.com/a", directory: src}}
    - {name: h, cephfs: {monitors: ["10.0.0.1:6789"]}}
    - {name: i, rbd: {monitors: ["10.0.0.1:6789"], image: disk}}
    - {name: j, azureFile: {secretName: login, shareName: share}}
---
apiVersion: v1
kind: PodTemplate
metadata:
  name: security
template:
  metadata:
    annotations: {container.apparmor.security.beta.kubernetes.io/old: runtime/default}
  spec:
    os: {name: linux}
    hostUsers: false
    shareProcessNamespace: true
    securityContext:
      runAsUser: 1000
      runAsGroup: 1000
      runAsNonRoot: true
      fsGroup: 2000
      fsGroupChangePolicy: OnRootMismatch
      supplementalGroups: [3000]
      supplementalGroupsPolicy: Strict
      seLinuxChangePolicy: Recursive
      seccompProfile: {type: RuntimeDefault}
      sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
    containers:
    - {name: old, image: "a:1"}
    - name: app
      image: a:1
      securityContext:
        runAsUser: 1001
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        procMount: Unmasked
        capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
        seccompProfile: {type: Localhost, localhostProfile: profiles/app.json}
        appArmorProfile: {type: Localhost, localhostProfile: app}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: windows}
template:
  spec:
    os: {name: windows}
    hostNetwork: true
    securityContext: {windowsOptions: {hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM}}
    containers:
    - {name: app, image: "a:1", securityContext: {windowsOptions: {gmsaCredentialSpecName: web}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: network}
spec:
  minReadySeconds: 1
  revisionHistoryLimit: 2
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      hostPID: true
      hostIPC: true
      hostname: agent
      subdomain: agents
      serviceAccountName: agent
      priorityClassName: system-node-critical
      preemptionPolicy: Never
      runtimeClassName: runc
      schedulerName: default-scheduler
      imagePullSecrets: [{name: registry}]
      dnsPolicy: None
      dnsConfig:
        nameservers: [10.0.0.10, "2001:db8::53"]
        searches: [svc.cluster.local]
        options: [{name: ndots, value: "2"}]
      hostAliases: [{ip: 10.0.0.5, hostnames: [db.internal]}]
      readinessGates: [{conditionType: example.com/ready}]
      containers: [{name: app, image: "a:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: nodes}
template:
  spec:
    containers: [{name: app, image: "a:1"}]
    nodeName: node-1
    serviceAccount: old
    nodeSelector: {kubernetes.io/os: linux}
    schedulingGates: [{name: example.com/quota}]
    tolerations:
    - {operator: Exists}
    - {key: dedicated, operator: Equal, value: gpu, effect: NoSchedule}
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cores, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-2]}]
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: neighbours}
template:
  spec:
    containers: [{name: app, image: "a:1"}]
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: topology.kubernetes.io/zone
          labelSelector: {matchLabels: {app: db}}
          namespaces: [data]
          namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
    topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [pod-template-hash]
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
    - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
