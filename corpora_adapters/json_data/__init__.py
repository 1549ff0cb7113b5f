"""JSON and JSON Lines: tables, chat logs and recognised speech."""
