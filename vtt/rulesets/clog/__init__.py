"""Phased combat: both sides write their orders in the Combat Log before anyone knows who acts first."""
