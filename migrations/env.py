"""Alembic's entry point. The caller's connection holds the lock and the transaction."""

from alembic import context

from hottopic.store.admin.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
