"""The schema's only source. `hottopic.store.schema` applies these on first contact with a database."""
