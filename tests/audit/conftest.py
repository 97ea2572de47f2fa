from tests.support.databases import each_migrated_database

__all__ = ["each_migrated_database"]
