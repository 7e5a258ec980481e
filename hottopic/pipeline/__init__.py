"""The stages of an analysis, and the runners that execute them in memory or over PostgreSQL."""
