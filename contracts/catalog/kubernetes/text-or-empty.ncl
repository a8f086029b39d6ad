# Like text.ncl, for the fields in which the server takes "" to mean that they are not set.
std.record.map_values ((import "contract-of.ncl") true) (import "formats.ncl")
