"""The A.I.M. system: any two of Attack, Item and Move, on a battlezone of zones that hold four."""
