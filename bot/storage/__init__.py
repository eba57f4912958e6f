"""SQLite: every line of SQL, and the values that go in and come out.

The column `guild_id` holds what the code calls `scope_id`: the id of a server, or of a chat.
"""
