# A CRD with one of everything, and a resource that it accepts.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: brokers.test.provctl.dev}
spec:
  group: test.provctl.dev
  names: {kind: Broker, plural: brokers}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          x-kubernetes-validations:
            - {rule: "self.metadata.name.size() > 2 && self.kind == 'Broker'"}
            - {rule: "!has(self.status)"}
          properties:
            metadata:
              type: object
              properties: {name: {type: string, maxLength: 20}}
            spec:
              type: object
              required: [listeners, tier]
              x-kubernetes-validations:
                - {rule: "self.min <= self.max", fieldPath: .min, messageExpression: "'too high for ' + self.tier"}
                - {rule: "self.tier == oldSelf.tier"}
                - {rule: "oldSelf.hasValue() || self.tier != 'legacy'", optionalOldSelf: true}
                - {rule: "!has(self.__namespace__) || self.__namespace__ != self.x__dash__team"}
                - {rule: "!has(self.namespace) || self.namespace.size() < 9"}
                - {rule: "has(self.note) || has(self.ratio)"}
                - {rule: "!has(self.window) || self.window.from + self.window.length < timestamp('2031-01-01T00:00:00Z')"}
              properties:
                tier: {type: string, enum: [small, large, legacy], default: small}
                min: {type: integer, format: int32, minimum: 0, default: 1}
                max: {type: integer, format: int64, maximum: 100}
                count: {type: integer, format: int32}
                total: {type: integer}
                replicas: {type: integer}
                ratio:
                  type: number
                  minimum: 0
                  exclusiveMinimum: true
                  x-kubernetes-validations: [{rule: self * 2.0 < 9.0}]
                step: {type: integer, multipleOf: 5}
                paused: {type: boolean}
                namespace: {type: string, maxLength: 20}
                x-team: {type: string, minLength: 2, maxLength: 20, default: core}
                note: {type: string, nullable: true, maxLength: 8}
                level: {type: string, nullable: true, enum: [low, high]}
                code: {type: string, pattern: '(?i)^\Qa.b\E[[:digit:]]{1,3}\pL?$'}
                surge:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: ^\d+%$
                  x-kubernetes-validations: [{rule: "type(self) == string || self >= 0"}]
                window:
                  type: object
                  required: [from, length]
                  properties:
                    from: {type: string, format: date-time}
                    length:
                      type: string
                      format: duration
                      x-kubernetes-validations: [{rule: "self >= duration('1m')"}]
                retry:
                  type: object
                  default: {times: 1}
                  x-kubernetes-validations: [{rule: self.times > 0}]
                  properties: {times: {type: integer, default: 3}}
                listeners:
                  type: array
                  minItems: 1
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  x-kubernetes-validations:
                    - rule: "self.all(a, !has(a.name) || self.exists_one(b, has(b.name) && a.name == b.name))"
                  items:
                    type: object
                    required: [port]
                    x-kubernetes-validations: [{rule: "self.protocol == 'TCP' || !has(self.tls)"}]
                    properties:
                      name: {type: string, maxLength: 15, pattern: "^[a-z]+$"}
                      port: {type: integer, minimum: 1, maximum: 65535}
                      protocol: {type: string, enum: [TCP, UDP], default: TCP}
                      tls: {type: object}
                zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                weights: {type: array, items: {type: integer, default: 1}}
                gaps: {type: array, items: {type: string, nullable: true}}
                limits:
                  type: object
                  maxProperties: 2
                  additionalProperties: {type: string, maxLength: 20}
                  x-kubernetes-validations: [{rule: "self.all(key, isQuantity(self[key]))"}]
                pools:
                  type: object
                  additionalProperties:
                    type: object
                    properties: {size: {type: integer, default: 1}}
                anything: {type: object, additionalProperties: true}
                source:
                  type: object
                  oneOf: [{required: [url]}, {required: [address]}]
                  properties:
                    url: {type: string, format: uri}
                    address: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
                extra:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {a: {type: string}}}}
                raw: {x-kubernetes-preserve-unknown-fields: true}
                raws:
                  type: array
                  x-kubernetes-preserve-unknown-fields: true
                  items: {type: object, properties: {a: {type: string}}}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              required: [replicas]
              properties: {replicas: {type: integer}, phase: {type: string, enum: [Ready]}}
---
apiVersion: test.provctl.dev/v1
kind: Broker
metadata: {name: events, labels: {team: core}}
spec:
  tier: large
  min: 2
  max: 5
  count: 1
  total: 1
  replicas: 2
  ratio: 2
  step: 10
  paused: false
  namespace: shop
  x-team: web
  note: hello
  level: low
  code: A.b12
  surge: 25%
  window: {from: "2030-12-01T00:00:00Z", length: 2d}
  retry: {times: 2}
  listeners:
    - {name: plain, port: 80}
    - {name: secure, port: 443, protocol: TCP, tls: {}}
    - {port: 80, protocol: UDP}
  zones: [a, b]
  weights: [1, 2]
  gaps: [a, null]
  limits: {cpu: 500m, memory: 1Gi}
  pools: {main: {size: 2}}
  anything: {a: 1, b: {}}
  source: {address: "2001:db8::1"}
  extra: {known: {a: b}, other: 1}
  raw: [1]
  raws: [{a: b}]
  template: {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}, spec: {}}
status: {replicas: 1, phase: Ready}
