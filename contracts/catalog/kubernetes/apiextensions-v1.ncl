# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let values = import "values.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  CustomResourceColumnDefinition = {
    description | lib.Nullable String | optional,
    format
      | lib.Nullable (lib.Choice [
        "int32", "int64", "float", "double", "byte", "date", "date-time", "password", "",
      ])
      | optional,
    jsonPath | text.JsonPath,
    name | text.Text,
    priority | lib.Nullable values.Int32 | optional,
    type | lib.Choice ["string", "integer", "number", "boolean", "date"],
  },

  CustomResourceConversion = {
    strategy | lib.Choice ["None", "Webhook"],
    webhook | lib.Nullable WebhookConversion | optional,
  },

  WebhookConversion = {
    clientConfig | lib.Nullable WebhookClientConfig | optional,
    conversionReviewVersions | Array text.Identifier | lib.Length { min = 1 },
  },

  WebhookClientConfig = {
    caBundle | lib.Nullable values.Bytes | optional,
    service | lib.Nullable ServiceReference | optional,
    url | lib.Nullable text.HttpsUrl | optional,
  },

  ServiceReference = {
    name | text.Text,
    namespace | text.Text,
    path | lib.Nullable text-or-empty.ServicePath | optional,
    port | lib.Nullable values.Port | optional,
  },

  CustomResourceDefinition = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | CustomResourceDefinitionSpec,
    status | lib.Nullable CustomResourceDefinitionStatus | optional,
  },

  CustomResourceDefinitionSpec = {
    conversion | lib.Nullable CustomResourceConversion | optional,
    group | text.Name,
    names | CustomResourceDefinitionNames,
    preserveUnknownFields | lib.Nullable Bool | optional,
    scope | lib.Choice ["Namespaced", "Cluster"],
    versions | Array CustomResourceDefinitionVersion | lib.Length { min = 1 },
  },

  CustomResourceDefinitionNames = {
    categories | lib.Nullable (Array text.Identifier) | optional,
    kind | text.KindName,
    listKind | lib.Nullable text-or-empty.KindName | optional,
    plural | text.Identifier,
    shortNames | lib.Nullable (Array text.Identifier) | optional,
    singular | lib.Nullable text-or-empty.Identifier | optional,
  },

  CustomResourceDefinitionVersion = {
    additionalPrinterColumns | lib.Nullable (Array CustomResourceColumnDefinition) | optional,
    deprecated | lib.Nullable Bool | optional,
    deprecationWarning | lib.Nullable text.Text | optional,
    name | text.Identifier,
    schema | CustomResourceValidation,
    selectableFields | lib.Nullable (Array SelectableField) | optional,
    served | lib.Nullable Bool | optional,
    storage | lib.Nullable Bool | optional,
    subresources | lib.Nullable CustomResourceSubresources | optional,
  },

  CustomResourceValidation = { openAPIV3Schema | JSONSchemaProps },

  JSONSchemaProps = {
    "$ref" | lib.Nullable String | optional,
    "$schema" | lib.Nullable String | optional,
    additionalItems | lib.Nullable JSONSchemaPropsOrBool | optional,
    additionalProperties | lib.Nullable JSONSchemaPropsOrBool | optional,
    allOf | lib.Nullable (Array (lib.Nullable JSONSchemaProps)) | optional,
    anyOf | lib.Nullable (Array (lib.Nullable JSONSchemaProps)) | optional,
    default | lib.Nullable JSON | optional,
    definitions | lib.Nullable { _ | lib.Nullable JSONSchemaProps } | optional,
    dependencies | lib.Nullable { _ | lib.Nullable JSONSchemaPropsOrStringArray } | optional,
    description | lib.Nullable String | optional,
    enum | lib.Nullable (Array (lib.Nullable JSON)) | optional,
    example | lib.Nullable JSON | optional,
    exclusiveMaximum | lib.Nullable Bool | optional,
    exclusiveMinimum | lib.Nullable Bool | optional,
    externalDocs | lib.Nullable ExternalDocumentation | optional,
    format | lib.Nullable String | optional,
    id | lib.Nullable String | optional,
    items | lib.Nullable JSONSchemaPropsOrArray | optional,
    maxItems | lib.Nullable values.Int64 | optional,
    maxLength | lib.Nullable values.Int64 | optional,
    maxProperties | lib.Nullable values.Int64 | optional,
    maximum | lib.Nullable Number | optional,
    minItems | lib.Nullable values.Int64 | optional,
    minLength | lib.Nullable values.Int64 | optional,
    minProperties | lib.Nullable values.Int64 | optional,
    minimum | lib.Nullable Number | optional,
    multipleOf | lib.Nullable Number | optional,
    not | lib.Nullable JSONSchemaProps | optional,
    nullable | lib.Nullable Bool | optional,
    oneOf | lib.Nullable (Array (lib.Nullable JSONSchemaProps)) | optional,
    pattern | lib.Nullable String | optional,
    patternProperties | lib.Nullable { _ | lib.Nullable JSONSchemaProps } | optional,
    properties | lib.Nullable { _ | lib.Nullable JSONSchemaProps } | optional,
    required | lib.Nullable (Array (lib.Nullable String)) | optional,
    title | lib.Nullable String | optional,
    type
      | lib.Nullable (lib.Choice ["object", "array", "string", "integer", "number", "boolean", ""])
      | optional,
    uniqueItems | lib.Nullable Bool | optional,
    x-kubernetes-embedded-resource | lib.Nullable Bool | optional,
    x-kubernetes-int-or-string | lib.Nullable Bool | optional,
    x-kubernetes-list-map-keys | lib.Nullable (Array (lib.Nullable String)) | optional,
    x-kubernetes-list-type | lib.Nullable (lib.Choice ["atomic", "set", "map"]) | optional,
    x-kubernetes-map-type | lib.Nullable (lib.Choice ["atomic", "granular"]) | optional,
    x-kubernetes-preserve-unknown-fields | lib.Nullable Bool | optional,
    x-kubernetes-validations | lib.Nullable (Array ValidationRule) | optional,
  },

  JSONSchemaPropsOrBool = std.contract.any_of [Bool, JSONSchemaPropsOrArray],

  JSONSchemaPropsOrArray = {
    "$ref" | lib.Nullable String | optional,
    "$schema" | lib.Nullable String | optional,
    additionalItems | lib.Nullable JSONSchemaPropsOrBool | optional,
    additionalProperties | lib.Nullable JSONSchemaPropsOrBool | optional,
    allOf | lib.Nullable (Array (lib.Nullable JSONSchemaPropsOrArray)) | optional,
    anyOf | lib.Nullable (Array (lib.Nullable JSONSchemaPropsOrArray)) | optional,
    default | lib.Nullable JSON | optional,
    definitions | lib.Nullable { _ | lib.Nullable JSONSchemaPropsOrArray } | optional,
    dependencies | lib.Nullable { _ | lib.Nullable JSONSchemaPropsOrStringArray } | optional,
    description | lib.Nullable String | optional,
    enum | lib.Nullable (Array (lib.Nullable JSON)) | optional,
    example | lib.Nullable JSON | optional,
    exclusiveMaximum | lib.Nullable Bool | optional,
    exclusiveMinimum | lib.Nullable Bool | optional,
    externalDocs | lib.Nullable ExternalDocumentation | optional,
    format | lib.Nullable String | optional,
    id | lib.Nullable String | optional,
    items | lib.Nullable JSONSchemaPropsOrArray | optional,
    maxItems | lib.Nullable values.Int64 | optional,
    maxLength | lib.Nullable values.Int64 | optional,
    maxProperties | lib.Nullable values.Int64 | optional,
    maximum | lib.Nullable Number | optional,
    minItems | lib.Nullable values.Int64 | optional,
    minLength | lib.Nullable values.Int64 | optional,
    minProperties | lib.Nullable values.Int64 | optional,
    minimum | lib.Nullable Number | optional,
    multipleOf | lib.Nullable Number | optional,
    not | lib.Nullable JSONSchemaPropsOrArray | optional,
    nullable | lib.Nullable Bool | optional,
    oneOf | lib.Nullable (Array (lib.Nullable JSONSchemaPropsOrArray)) | optional,
    pattern | lib.Nullable String | optional,
    patternProperties | lib.Nullable { _ | lib.Nullable JSONSchemaPropsOrArray } | optional,
    properties | lib.Nullable { _ | lib.Nullable JSONSchemaPropsOrArray } | optional,
    required | lib.Nullable (Array (lib.Nullable String)) | optional,
    title | lib.Nullable String | optional,
    type
      | lib.Nullable (lib.Choice ["object", "array", "string", "integer", "number", "boolean", ""])
      | optional,
    uniqueItems | lib.Nullable Bool | optional,
    x-kubernetes-embedded-resource | lib.Nullable Bool | optional,
    x-kubernetes-int-or-string | lib.Nullable Bool | optional,
    x-kubernetes-list-map-keys | lib.Nullable (Array (lib.Nullable String)) | optional,
    x-kubernetes-list-type | lib.Nullable (lib.Choice ["atomic", "set", "map"]) | optional,
    x-kubernetes-map-type | lib.Nullable (lib.Choice ["atomic", "granular"]) | optional,
    x-kubernetes-preserve-unknown-fields | lib.Nullable Bool | optional,
    x-kubernetes-validations | lib.Nullable (Array ValidationRule) | optional,
    ..
  },

  JSON = Dyn,

  JSONSchemaPropsOrStringArray = Dyn,

  ExternalDocumentation = {
    description | lib.Nullable String | optional,
    url | lib.Nullable String | optional,
  },

  ValidationRule = {
    fieldPath | lib.Nullable String | optional,
    message | lib.Nullable String | optional,
    messageExpression | lib.Nullable text-or-empty.Words | optional,
    optionalOldSelf | lib.Nullable Bool | optional,
    reason
      | lib.Nullable (lib.Choice [
        "FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired",
      ])
      | optional,
    rule | text.Words,
  },

  SelectableField = { jsonPath | text.JsonPath },

  CustomResourceSubresources = {
    scale | lib.Nullable CustomResourceSubresourceScale | optional,
    status | lib.Nullable CustomResourceSubresourceStatus | optional,
  },

  CustomResourceSubresourceScale = {
    labelSelectorPath | lib.Nullable String | optional,
    specReplicasPath | text.Text,
    statusReplicasPath | text.Text,
  },

  CustomResourceSubresourceStatus = { .. },

  CustomResourceDefinitionStatus = {
    acceptedNames | lib.Nullable CustomResourceDefinitionNamesInStatus | optional,
    conditions | lib.Nullable (Array (lib.Nullable CustomResourceDefinitionCondition)) | optional,
    storedVersions | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  CustomResourceDefinitionNamesInStatus = {
    categories | lib.Nullable (Array (lib.Nullable String)) | optional,
    kind | lib.Nullable String | optional,
    listKind | lib.Nullable String | optional,
    plural | lib.Nullable String | optional,
    shortNames | lib.Nullable (Array (lib.Nullable String)) | optional,
    singular | lib.Nullable String | optional,
  },

  CustomResourceDefinitionCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  CustomResourceDefinitionList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CustomResourceDefinition) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include CustomResourceColumnDefinition,
  include CustomResourceConversion,
  include CustomResourceDefinition,
  include CustomResourceDefinitionCondition,
  include CustomResourceDefinitionList,
  include CustomResourceDefinitionNames,
  include CustomResourceDefinitionSpec,
  include CustomResourceDefinitionStatus,
  include CustomResourceDefinitionVersion,
  include CustomResourceSubresourceScale,
  include CustomResourceSubresourceStatus,
  include CustomResourceSubresources,
  include CustomResourceValidation,
  include ExternalDocumentation,
  include JSON,
  include JSONSchemaProps,
  include JSONSchemaPropsOrArray,
  include JSONSchemaPropsOrBool,
  include JSONSchemaPropsOrStringArray,
  include SelectableField,
  include ServiceReference,
  include ValidationRule,
  include WebhookClientConfig,
  include WebhookConversion,
  include CustomResourceDefinitionNamesInStatus,
}
