"""What lies on the ground, under the tokens: hazards, stairs and the GM's drawings."""
