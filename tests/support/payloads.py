"""The JSON that the stand-in sends: the fields that discord.py needs, and few more."""

APPLICATION = 100_000_000_000_000_001
GUILD = 100_000_000_000_000_002
EPHEMERAL = 1 << 6
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 35 | 1 << 38
"""View Channel, Send Messages, Attach Files, Create Public Threads, Send Messages in Threads."""
MANAGE_SERVER, MANAGE_MESSAGES, MANAGE_ROLES = 1 << 5, 1 << 13, 1 << 28
OWNER, PLAYERS, CHAMPION, BOT_ROLE = 7, 21, 22, 23
"""In a server with a league: its manager, and three roles."""
_LONG_AGO = "2026-01-01T00:00:00+00:00"


def user(user_id):
    name = "dicebot" if user_id == APPLICATION else f"player{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": "0",
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "dicebot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def guild(permissions):
    everyone = {
        "id": str(GUILD),
        "name": "@everyone",
        "permissions": str(permissions),
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(GUILD),
        "name": "Stand-in",
        "permissions": str(permissions),
        "roles": [everyone],
        "members": [member(APPLICATION)],
        "member_count": 1,
    }


def role(role_id, permissions=0):
    plain = {"name": f"role{role_id}", "mentionable": True, "colors": {"primary_color": 0}}
    return plain | {"id": str(role_id), "permissions": str(permissions), "position": role_id}


def guild_for_a_league(guild_id, channel_id):
    everyone = role(guild_id, PERMISSIONS) | {"position": 0}
    channel = {"id": str(channel_id), "type": 0, "name": "dice", "position": 0}
    return guild(PERMISSIONS) | {
        "id": str(guild_id),
        "owner_id": str(OWNER),
        "roles": [everyone, role(PLAYERS), role(CHAMPION), role(BOT_ROLE, MANAGE_ROLES)],
        "members": [member(APPLICATION) | {"roles": [str(BOT_ROLE)]}],
        "channels": [channel],
    }


def thread(thread_id, parent_id, kind):
    return {
        "id": str(thread_id),
        "guild_id": str(GUILD),
        "parent_id": str(parent_id),
        "owner_id": "1",
        "name": "thread",
        "type": kind,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def message(message_id, channel_id, flags):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "flags": flags,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "content": "",
        "attachments": [],
        "components": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def attachment(attachment_id, filename, size, description):
    url = f"http://127.0.0.1/attachments/{attachment_id}"
    found = {
        "id": str(attachment_id),
        "filename": filename,
        "size": size,
        "url": url,
        "proxy_url": url,
    }
    return found | {"description": description}


def outside(payload, place):
    """The interaction as it comes from a place that the bot cannot enter."""
    if place == "shut out":
        return payload
    if place == "private thread":
        return payload | {"channel": thread(payload["channel_id"], 99, 12)}
    if place == "no bot":
        guild_id = str(GUILD + 2)
        return payload | {"guild_id": guild_id, "authorizing_integration_owners": {"0": guild_id}}
    owners = {"authorizing_integration_owners": {"1": "11"}}
    if place in ("foreign", "hidden"):
        return payload | owners | {"guild_id": str(GUILD + 1), "context": 0}
    channel = {"id": payload["channel_id"], "type": 1 if place == "dm" else 3, "recipients": []}
    rest = {key: value for key, value in payload.items() if key not in ("guild_id", "member")}
    return rest | owners | {"user": payload["member"]["user"], "channel": channel, "context": 2}


def interaction(interaction_id, user_id, channel_id, data, clicked):
    return {
        "authorizing_integration_owners": {"0": str(GUILD)},
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(APPLICATION),
        "version": 1,
        "type": 3 if clicked else 2,
        "data": data,
        "guild_id": str(GUILD),
        "channel_id": str(channel_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "dice", "position": 0},
        "member": member(user_id),
        "app_permissions": str(PERMISSIONS),
        "attachment_size_limit": 10_000_000,
        "locale": "en-US",
    } | ({"message": clicked} if clicked else {})
