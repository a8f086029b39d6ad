# Internal. Contracts that also tell provctl how a workspace's layers treat a field.
let declare = import "declare.ncl" in
let anything = std.contract.custom (fun _label value => 'Ok value) in
{
  Text
    | doc "A string. A bare number or boolean in a data file counts as the text that was typed."
    = declare 'Text (std.contract.custom (std.contract.check String)),

  Free
    | doc "Data that is passed on as it is, so that a `null` inside it is kept."
    = declare 'Free anything,

  SelectedBy
    | doc m%"
      A block that applies only while a sibling field has one of the given tags:
      `SelectedBy "deployment" ['k8s]`. Otherwise it is left out of the result.
    "%
    = fun field tags => declare ('SelectedBy { include [field, tags] }) anything,

  Shorthand
    | doc m%"
      A value that is no record stands for one field of a record: with `Shorthand "port"`, `80` is
      `{ port = 80 }`. It is expanded before layering, so that a later layer can add to it.
    "%
    = fun field =>
      declare ('Shorthand field) (
        std.contract.custom (fun _label value =>
          'Ok (if std.is_record value then value else { "%{field}" = value })
        )
      ),

  RequiredUnless
    | doc m%"
      A field of a service's block that is required, unless the service has one of these paths.
      provctl checks this once the layers are in place.
    "%
    = fun paths => declare ('RequiredUnless paths) anything,

  KeyDefaults
    | doc m%"
      For each entry of a record that has the record `block`, the `fields` of that block default
      to `from_key` of the entry's key. It must come before the record's other contracts.
    "%
    = fun options @ { block, fields, from_key } =>
      let complete = fun key entry =>
        if std.is_record entry && std.is_record (std.record.get_or block null entry) then
          let default_for = fun field => { "%{block}"."%{field}" | default = from_key key } in
          std.array.fold_left (fun entry field => entry & default_for field) entry fields
        else
          entry
      in
      declare ('KeyDefaults options) (
        std.contract.custom (fun _label value =>
          'Ok (if std.is_record value then std.record.map complete value else value)
        )
      ),
}
