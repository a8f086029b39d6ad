# A contract for each form of text in formats.ncl.
std.record.map_values ((import "contract-of.ncl") false) (import "formats.ncl")
