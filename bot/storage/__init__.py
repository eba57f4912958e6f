"""SQLite: every line of SQL, and the values that go in and come out."""
