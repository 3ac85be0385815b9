"""What a PrimFunc computes: a frozen description, or a refusal with its reason."""
