"""`dlight-ext coverage`: how much of MLC-LLM's models the rules take."""
