"""The schema's only source. `hottopic.store.admin.schema` applies these on first contact with a database."""
