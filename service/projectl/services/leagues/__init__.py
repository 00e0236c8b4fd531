"""Leagues: standing ladders for bots."""
