from tests.support.databases import each_database

__all__ = ["each_database"]
