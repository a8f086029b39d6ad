"""From a resolved config to services that any target can write down. `build` is the way in."""
