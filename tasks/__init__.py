"""One thin Prefect task per stage: load, call the library, save. Tasks pass keys, never data."""
