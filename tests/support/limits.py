"""Discord's documented limits on messages and commands."""

import re


def check_message(message):
    assert len((message.get("content") or "").encode("utf-16-le")) // 2 <= 2000
    rows = message.get("components") or []
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for row in rows:
        buttons_only = all(control["type"] == 2 for control in row["components"])
        assert 1 <= len(row["components"]) <= (5 if buttons_only else 1)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        assert len(control.get("label") or "") <= 80
        assert len(control.get("placeholder") or "") <= 150
        assert control.get("min_values", 1) or control["required"] is False
        if control["type"] == 2:
            assert control.get("label") or control["emoji"]["id"]
        if control["type"] == 3:
            options = control["options"]
            assert 1 <= len({option["value"] for option in options}) == len(options) <= 25
            assert all(len(option.get("description", "")) <= 100 for option in options)
            assert all(
                0 < len(option[key]) <= 100 for option in options for key in ("label", "value")
            )
    assert all(
        len(file.get("description") or "") <= 1024 for file in message.get("attachments", [])
    )


def check_command(command):
    """Returns the characters that count toward the 8,000: each text in its longest language."""

    def texts(part, key):
        return [part[key], *(part.get(f"{key}_localizations") or {}).values()]

    if command.get("type") == 2 and "options" not in command:  # in a person's menu
        assert all(1 <= len(name) <= 32 for name in texts(command, "name"))
        assert not command.get("description")
        return len(command["name"])
    names, descriptions = texts(command, "name"), texts(command, "description")
    assert all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in names), names
    assert all(1 <= len(text) <= 100 for text in descriptions), descriptions
    size = max(map(len, names)) + max(map(len, descriptions))
    options, choices = command.get("options", []), command.get("choices", [])
    assert max(len(options), len(choices)) <= 25
    for choice in choices:
        assert all(1 <= len(name) <= 100 for name in texts(choice, "name"))
        size += max(map(len, texts(choice, "name"))) + len(choice["value"])
    for locale in command.get("name_localizations") or {}:
        assert len({option["name_localizations"][locale] for option in options}) == len(options)
    size += sum(map(check_command, options))
    assert size <= 8000
    return size
