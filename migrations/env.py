"""Runs inside the transaction that `fairdeal_server.db.schema.migrate` has opened."""

from alembic import context

from fairdeal_server.db.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
