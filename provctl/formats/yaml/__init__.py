"""YAML 1.2, on libyaml's parser."""
