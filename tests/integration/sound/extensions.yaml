apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
- name: pods.policy.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  matchPolicy: Exact
  timeoutSeconds: 5
  clientConfig: {caBundle: aGk=, service: {name: policy, namespace: system, path: /validate/pods, port: 8443}}
  namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
  objectSelector: {matchLabels: {checked: "true"}}
  matchConditions: [{name: always, expression: "true"}]
  rules: [{apiGroups: ["", apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, pods/exec], scope: Namespaced}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
- name: all.defaults.example.com
  admissionReviewVersions: [v1beta1, v2]
  sideEffects: NoneOnDryRun
  reinvocationPolicy: IfNeeded
  clientConfig: {url: "https://defaults.example.com:8443/mutate"}
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*", "*/scale"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: example.com/v1, kind: Limit}
  matchConstraints:
    matchPolicy: Equivalent
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments], resourceNames: [web]}]
  variables: [{name: most, expression: "5"}]
  validations: [{expression: object.spec.replicas <= 5, message: Too many replicas, reason: Invalid}]
  auditAnnotations: [{key: seen, valueExpression: "'yes'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: replicas}
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: {name: usual, namespace: shop, parameterNotFoundAction: Deny}
  matchResources:
    namespaceSelector: {matchLabels: {team: shop}}
    excludeResourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [DELETE], resources: [deployments]}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.sound.example.com}
spec:
  group: sound.example.com
  scope: Namespaced
  names: {kind: Backup, listKind: BackupList, plural: backups, singular: backup, shortNames: [bk], categories: [all]}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: convert, namespace: system, path: /convert, port: 443}}}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.copies, statusReplicasPath: .status.copies, labelSelectorPath: .status.selector}}
    additionalPrinterColumns: [{name: Copies, type: integer, format: int32, priority: 1, jsonPath: .spec.copies}]
    selectableFields: [{jsonPath: .spec.copies}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion: {type: string}
          metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
          spec: {type: object, properties: {copies: {type: integer}}}
  - name: v1beta1
    served: false
    storage: false
    deprecated: true
    deprecationWarning: Use v1
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.sound.example.com}
spec:
  group: sound.example.com
  scope: Cluster
  names: {kind: Route, plural: routes}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [mode]
            oneOf: [{required: [ports]}, {required: [tags]}]
            x-kubernetes-validations: [{rule: "true", message: Never fails, reason: FieldValueInvalid}]
            properties:
              mode: {type: string, enum: [fast, safe], default: safe, description: How to route}
              host: {type: string, pattern: "^[a-z]+$", nullable: true}
              weight: {type: integer, minimum: 1, maximum: 10, default: 5}
              size: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
              labels: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
              object: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}}}
