"""Runs a module with discord.py pointed at the stand-in: `redirected.py URL MODULE ARGUMENT…`."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    _, url, *sys.argv = sys.argv
    discord.http.Route.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url.replace("http", "ws"))
    runpy.run_module(sys.argv[0], run_name="__main__")
