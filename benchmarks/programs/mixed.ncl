{
  calls = import "calls.ncl",
  export = import "export.ncl",
  folds = import "folds.ncl",
  merges = import "merges.ncl",
  strings = import "strings.ncl",
}
