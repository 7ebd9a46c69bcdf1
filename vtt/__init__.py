"""A virtual tabletop that knows the rules. docs/commands.md names what programs may rely on."""
