"""Web Push notifications, which tell a player who is away what has happened in their game.

`listeners` and `alarms` add jobs to the `outbox`. Two seconds later `push_sender` leases each job,
`messages` writes its text if it is still true, and `web_push` sends it.
"""
