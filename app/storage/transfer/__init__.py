"""Games on their way out of the store and into it: exports, backups and imports."""
