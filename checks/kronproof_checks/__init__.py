"""The audits that ship with kronproof."""
