# Like text.ncl, for the keys of a map.
std.record.map_values (import "../../lib.ncl").Keys (import "text.ncl")
