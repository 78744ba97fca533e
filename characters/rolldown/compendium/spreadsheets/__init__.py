"""The compendium as CSV and XLSX: `files` to text, `sections` of it, and a `plan` of changes."""
