"""Makes the syntax tree's nodes from what the parser has matched."""
