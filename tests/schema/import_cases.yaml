# Schemas, with values that their contracts take and values that they refuse. The generated
# schemas cover the common keywords; these are the rest.
recursion:
  schema:
    type: object
    required: [name]
    properties: {name: {type: string}, children: {type: array, items: {$ref: "#"}}}
  good: [{name: a, children: [{name: b, children: [{name: c}]}]}]
  bad: [{name: a, children: [{name: b, children: [{}]}]}]

recursion through allOf, with a default that contains itself:
  schema:
    type: object
    properties:
      next: {allOf: [{$ref: "#"}, {required: [id]}]}
      loop: {$ref: "#", default: {}}
  good: [{next: {id: 1, next: {id: 2}}}]
  bad: [{next: {id: 1, next: {}}}]

anchors, ids and escaped pointers:
  schema:
    $id: https://example.com/root.json
    prefixItems: [{$ref: "#flag"}, {$ref: inner.json}, {$ref: "#/$defs/a~1b%20c"}]
    $defs:
      flag: {$anchor: flag, type: boolean}
      inner: {$id: inner.json, $ref: "#/$defs/flag", $defs: {flag: {type: string}}}
      a/b c: {type: "null"}
  good: [[true, text, null]]
  bad: [[1], [true, true], [true, text, 1]]

draft 7 ignores what stands beside a reference:
  schema:
    $schema: "http://json-schema.org/draft-07/schema#"
    items: {$ref: "#/definitions/Text", maxLength: 1}
    definitions: {Text: {type: string}}
  good: [[long]]
  bad: [[1]]

odd property names:
  schema:
    type: object
    additionalProperties: false
    required: [""]
    properties:
      "": {type: integer}
      if: {enum: [a]}
      String: {type: string}
      'say "%{x}"': {const: "%{x}\\"}
      "line\nbreak": {type: boolean, description: "ends \"%% or %{starts}\n\n\tindented\a"}
      lib: {minimum: 0}
      std: {$ref: "#/$defs/Port"}
      Port: {$ref: "#/$defs/Port"}
    $defs: {Port: {type: integer}}
  good: [{"": 1, if: a, String: b, 'say "%{x}"': "%{x}\\", "line\nbreak": true, lib: 1, std: 1, Port: 1}]
  bad: [{}, {"": 1, Port: a}, {"": 1, lib: -1}]

a record without fields:
  schema: {type: object, additionalProperties: false}
  good: [{}]
  bad: [{a: 1}, []]

a default never stands in for a required field:
  schema:
    type: object
    properties: {a: {default: 1}, b: {default: 2}, c: {type: string, default: 3}}
    required: [a]
    if: {properties: {a: {const: 0}}}
    then: {required: [b]}
  good: [{a: 1}, {a: 0, b: 0}]
  bad: [{}, {a: 0}]

exact decimals:
  schema: {type: number, multipleOf: 0.1, exclusiveMinimum: -0.5, maximum: 1.0e+30}
  good: [0.3, -0.4]
  bad: [0.35, -0.5]

nullable and exclusive flags:
  schema: {type: integer, nullable: true, minimum: 0, exclusiveMinimum: true, maximum: 2}
  good: [null, 1, 2]
  bad: [0, 3]

ECMAScript's classes are ASCII:
  schema: {items: {pattern: '^\d\w[^\W\d]\b'}}
  good: [[1_a, 1_aé]]
  bad: [[٣_a], [1éa], [1a1], [1aab]]

text that Rust would take for syntax:
  schema: {items: {pattern: '^a{,}[[&&~~]\<\/[\w-.][^]\u0041\uD83D\uDE00\cJ(?<x>b)$'}}
  good: [["a{,}&</-\nA😀\nb"]]
  bad: [["a{,}a</-\nA😀\nb"], ["a{,}&</-\nA😀\nb\n"]]

a CRD:
  schema:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Widget, plural: widgets}
      versions:
        - {name: v0, served: false, schema: {openAPIV3Schema: {type: object}}}
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
        - name: v2
          served: true
          schema:
            openAPIV3Schema:
              type: object
              required: [mode]
              oneOf: [{required: [port]}, {required: [template]}]
              properties:
                metadata: {type: object}
                mode: {type: string, default: auto, pattern: "^[[:lower:]]+$"}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                size: {type: integer, format: int32, nullable: true}
                shards: {type: integer, minimum: -1.5, maximum: 2.5}
                since: {type: string, format: date-time}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                users:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, role: {type: string}}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
  good:
    - {apiVersion: example.com/v1, kind: Widget, anything: 1}
    - &widget {apiVersion: example.com/v2, kind: Widget, port: 80, metadata: {name: a, uid: b}}
    - {<<: *widget, port: http, size: null, since: "2030-01-31T12:00:00Z", tags: [a, b]}
    - {<<: *widget, shards: -1}
    - {<<: *widget, shards: 2}
    - {apiVersion: example.com/v2, kind: Widget, template: {apiVersion: v1, kind: Pod, spec: {}}}
  bad:
    - {<<: *widget, apiVersion: example.com/v0}
    - {<<: *widget, kind: Gadget}
    - {<<: *widget, anything: 1}
    - {<<: *widget, mode: Auto}
    - {<<: *widget, port: 1.5}
    - {<<: *widget, size: large}
    - {<<: *widget, shards: -2}
    - {<<: *widget, shards: 1.5}
    - {<<: *widget, shards: 3}
    - {<<: *widget, since: noon}
    - {<<: *widget, tags: [a, a]}
    - {<<: *widget, users: [{name: a, role: b}, {name: a, role: c}]}
    - {<<: *widget, template: {apiVersion: v1, kind: Pod}}
    - {apiVersion: example.com/v2, kind: Widget, template: {spec: {}}}

unevaluated fields, across branches:
  schema:
    properties: {name: {}}
    anyOf: [{required: [a], properties: {a: {const: 1}}}, {required: [b], patternProperties: {^b: {}}}]
    if: {required: [name]}
    then: {properties: {nick: {}}}
    dependentSchemas: {nick: {properties: {since: {}}}}
    unevaluatedProperties: {type: "null"}
  good: [{a: 1}, {a: 1, b: 2, b2: 3}, {b: 1, name: x, nick: y, since: 1}, {a: 1, other: null}, 5]
  bad: [{a: 2, b: 1}, {a: 1, b2: 1}, {a: 1, nick: y}, {a: 1, name: x, since: 1}]

unevaluated items, across branches:
  schema:
    contains: {type: boolean}
    minContains: 0
    anyOf: [{prefixItems: [{const: a}]}, {prefixItems: [{const: b}, {const: c}]}]
    unevaluatedItems: false
  good: [[a], [b, c], [a, true, false]]
  bad: [[a, c], [b, c, d]]

a dynamic reference follows the outermost anchor:
  schema:
    $id: https://example.com/strict
    $dynamicAnchor: node
    $ref: tree
    unevaluatedProperties: false
    $defs:
      tree: {$id: tree, $dynamicAnchor: node, properties: {data: {}, kids: {items: {$dynamicRef: "#node"}}}}
  good: [{kids: [{data: 1}]}]
  bad: [{kids: [{daat: 1}]}]

a recursive reference:
  schema:
    $schema: https://json-schema.org/draft/2019-09/schema
    $recursiveAnchor: true
    type: array
    items: {$recursiveRef: "#"}
  good: [[[], [[]]]]
  bad: [[[1]]]

a draft's own schema, named as people misspell it:
  schema:
    $schema: https://json-schema.org/draft-07/schema/
    items: {$ref: "http://json-schema.org/draft-07/schema#"}
  good: [[{type: string}, true]]
  bad: [[{type: strng}], [{properties: {a: {minLength: -1}}}]]
