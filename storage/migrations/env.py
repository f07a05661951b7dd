"""Alembic's entry point. `storage.database.migrate` supplies the open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
