"""Webhooks: looking after them, working through their messages, and posting one."""
