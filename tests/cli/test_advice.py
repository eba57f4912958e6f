"""What the host is told when the token, the certificates or a channel are not right."""

import asyncio
import ssl
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from bot import config
from bot.__main__ import main
from bot.cli import connection, demo
from bot.errors import Exit, Fatal
from bot.storage import schema
from tests.support.stand_in import TOKEN, Fault, StandIn


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("DATABASE_PATH", "")


@pytest.fixture
async def stand_in(monkeypatch):
    async with StandIn().serving() as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", stand_in.url)
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        yield stand_in


@pytest.mark.parametrize("name", [".env.txt", ".env.example"])
@pytest.mark.parametrize("command", [["run"], ["run", "--or-demo"]])
def test_a_token_in_a_misnamed_file_is_pointed_out(tmp_path, monkeypatch, capsys, name, command):
    monkeypatch.setattr(demo, "run", Mock())
    (tmp_path / name).write_text("DISCORD_TOKEN=a.b\n")
    assert main(command) == Exit.SETTINGS
    assert f"is in {tmp_path / name}" in capsys.readouterr().err


def test_the_blank_example_of_a_fresh_clone_leads_to_the_demo(tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "run", Mock())
    (tmp_path / ".env.example").write_text("DISCORD_TOKEN=\n")
    assert (main(["run", "--or-demo"]), demo.run.call_count) == (Exit.OK, 1)


@pytest.mark.parametrize(
    ("system", "cure"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
def test_missing_certificates_are_not_blamed_on_the_network(monkeypatch, system, cure):
    monkeypatch.setattr(connection, "sys", Mock(platform=system))
    with pytest.raises(Fatal, match=cure), connection.explained():
        raise aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())


async def test_a_channel_that_takes_no_messages_is_one_finding(stand_in, capsys):
    stand_in.fault = lambda request: Fault(status=400 if "/channels/" in request.path else None)
    await asyncio.to_thread(main, ["doctor", "--channel", "5"])
    said = capsys.readouterr().out
    assert (said.count("give the id of a text channel"), said.count("bug")) == (1, 0)


@pytest.mark.parametrize(("url", "notes"), [(None, 1), ("https://example.org/privacy", 0)])
async def test_the_doctor_asks_for_a_privacy_policy(stand_in, capsys, url, notes):
    stand_in.application["privacy_policy_url"] = url
    await asyncio.to_thread(main, ["doctor"])
    assert capsys.readouterr().out.count("set the Privacy Policy URL at") == notes


async def test_the_doctor_names_a_channel_where_results_cannot_be_posted(stand_in, capsys):
    path = config.load().database_path
    schema.migrate(path, schema.migrations())
    with schema.existing(path) as connection:
        connection.execute(
            "INSERT INTO servers (guild_id, channel_id, post_failed) VALUES (1, 5, 1)"
        )
    await asyncio.to_thread(main, ["doctor"])
    assert "MEND  Daily results cannot be posted in channel 5" in capsys.readouterr().out


async def test_the_doctor_says_why_a_champions_role_cannot_pass_on(stand_in, capsys):
    path = config.load().database_path
    schema.migrate(path, schema.migrations())
    with schema.existing(path) as connection:
        connection.execute(
            "INSERT INTO leagues VALUES (1, 0, 0, 5, 'en', NULL, 1, NULL, NULL, 9, 0, 'too_high')"
        )
    await asyncio.to_thread(main, ["doctor"])
    said = "MEND  The league of server 1 tells its managers: The champion's role is not below mine."
    assert said in capsys.readouterr().out
