"""Which addresses may be called, and what is said to them. Nothing here opens a connection."""

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.config import SetupError, read_settings
from scorekeeper.league.chat_text import discord_payload, isolated, result_line, slack_payload
from scorekeeper.league.webhook_addresses import Address, allowed_address
from scorekeeper.league.webhook_messages import RETRY_SECONDS, next_step
from scorekeeper.service.webhooks.http_post import TIMEOUT_SECONDS, seconds_to_wait
from scorekeeper.service.webhooks.outbox import CLAIM_SECONDS

DISCORD, SLACK = "/api/webhooks/12/hush-_9", "/services/T0/B0/hush"
# Only from version 8 does Discord give Retry-After in seconds.
CALLED = "/api/v10/webhooks/12/hush-_9?wait=true"


def hosts(setting):
    return read_settings({"SCOREKEEPER_WEBHOOK_HOSTS": setting}).webhook_hosts


@pytest.mark.parametrize(
    ("url", "host", "target", "chat"),
    [
        (f"https://discord.com{DISCORD}", "discord.com", CALLED, "discord"),
        (f"HTTPS://Discord.COM:443{DISCORD}/", "discord.com", CALLED, "discord"),
        (
            "https://ptb.discordapp.com/api/v6/webhooks/1/x?wait=false&thread_id=7",
            "ptb.discordapp.com",
            "/api/v10/webhooks/1/x?thread_id=7&wait=true",
            "discord",
        ),
        (f"https://hooks.slack.com{SLACK}", "hooks.slack.com", SLACK, "slack"),
    ],
)
def test_discords_and_slacks_webhooks_are_allowed_unless_all_are_off(url, host, target, chat):
    assert allowed_address(url, hosts("")) == Address(True, host, 443, target, chat)
    with pytest.raises(Refusal, match="turned webhooks off"):
        allowed_address(url, hosts("OFF"))


def test_every_other_address_is_refused_without_its_path_being_repeated():
    authorities = [
        *("discord.com.example.org", "notdiscord.com", "x.discord.com", "discord.com.", ""),
        *("discord.com@example.org", "me:hush@discord.com", "example.org\\@discord.com"),
        *("example.org#@discord.com", "example.org?@discord.com", "example.org/discord.com"),
        *(
            "discord.com:8443",
            "discord.com:0",
            "discord.com:99999",
            "discord.com:",
            "discord%2ecom",
        ),
        *("d\u0456scord.com", "di\u017fcord.com", "discord\u3002com", "disc\tord.com"),
        *("hooks.slack.com", "127.0.0.1", "localhost", "[::1]", "2130706433"),
    ]
    paths = [
        *(f"{DISCORD}/../../../users", f"{DISCORD}/%2e%2e", f"{DISCORD}/messages/1", SLACK, ""),
        *(f"/{DISCORD}", f"/x/..{DISCORD}", f"{DISCORD}?x=1", f"{DISCORD}#x", f"{DISCORD};x"),
        *(f"{DISCORD}\n", f"{DISCORD}\r\nHost: x", f"{DISCORD} x", DISCORD + "x" * 2000),
    ]
    urls = [f"https://{authority}{DISCORD}" for authority in authorities]
    urls += [f"https://discord.com{path}" for path in paths]
    urls += [f"{start}discord.com{DISCORD}" for start in ("http://", "ftp://", "//", "", "https:")]
    urls += [f"http://discord.com:443{DISCORD}", f"https://hooks.slac\u212a.com{SLACK}"]
    for url in urls:
        with pytest.raises(Refusal) as refusal:
            allowed_address(url, ())
        assert (refusal.value.code, "hush" in refusal.value.detail) == (
            "address_not_allowed",
            False,
        )


def test_the_operator_names_hosts_with_a_port_or_for_any():
    allowed = hosts("Bot.Example.org, 10.0.0.5:8080 [::1]:443")
    assert allowed_address("http://bot.example.ORG:9?a=b", allowed) == Address(
        False, "bot.example.org", 9, "/?a=b"
    )
    assert allowed_address("http://10.0.0.5:8080", allowed).target == "/"
    assert allowed_address("https://[::1]/x", allowed).port == 443
    for authority in ("10.0.0.5", "10.0.0.50:8080", "a.bot.example.org", "me@bot.example.org"):
        with pytest.raises(Refusal):
            allowed_address(f"http://{authority}/", allowed)


@pytest.mark.parametrize("setting", ["https://a.org", "a.org/x", "*", "a.org:0", "off, a.org"])
def test_a_mistaken_list_of_hosts_stops_the_server(setting):
    with pytest.raises(SetupError, match="SCOREKEEPER_WEBHOOK_HOSTS must"):
        hosts(setting)


def test_names_stay_text_in_a_chat():
    text = "@everyone <@1> <!here> **a** [b](http://c) & `d`\n- e\n1. f :g:"
    assert discord_payload(text) == {
        "content": "@\u200beveryone \\<@\u200b1\\> \\<!here\\> \\*\\*a\\*\\* \\[b\\](http\\://c) & "
        "\\`d\\`\n\\- e\n1\\. f \\:g:",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    slack = slack_payload(text)
    assert slack["text"].startswith("@\u200beveryone &lt;@\u200b1&gt; &lt;!here&gt; **a**")
    assert (slack["mrkdwn"], "&amp;" in slack["text"]) == (False, True)
    assert (isolated("Zoë"), isolated("محمد")) == ("Zoë", "\u2068محمد\u2069")


@pytest.mark.parametrize("line", ["*" * 80, "😀" * 80, "&" * 9000])
def test_a_long_message_is_cut_to_fit_and_says_so(line):
    text = "\n".join([line] * 300)
    for said, most in (
        (discord_payload(text)["content"], 2000),
        (slack_payload(text)["text"], 3000),
    ):
        *kept, last = said.split("\n")
        assert kept
        assert len(said.encode("utf-16-le")) // 2 <= most
        assert last == f"… and {300 - len(kept)} more"


@pytest.mark.parametrize(
    ("totals", "winner", "line"),
    [
        ((-40, 500), 1, "B beat A 500 to -40"),
        ((None, None), 1, "B beat A"),
        (("out", None), 1, "B beat A by forfeit"),
        (("out", "out"), None, "A and B forfeited"),
        (("out", 90, 300, 200), 2, "C won with 300; D 200, B 90, A forfeited"),
    ],
)
def test_a_result_in_words(totals, winner, line):
    sides = [
        {"side": at, "name": "ABCD"[at], "forfeit": total == "out"}
        | ({"total": total} if isinstance(total, int) else {})
        for at, total in enumerate(totals)
    ]
    outcome = {} if winner is None else {"winner": winner}
    assert result_line({"sides": sides, "outcome": outcome}) == line


def test_what_follows_each_reply():
    assert next_step("json", 200, 0, 3) == ("delivered", 0)
    assert next_step("slack", 200, 0, 0) == ("delivered", 1)
    assert next_step("json", 404, 0, 0) == next_step("json", None, 0, 0) == ("pending", 1)
    assert next_step("json", 410, 0, 0) == next_step("discord", 404, 0, 0) == ("pending", None)
    assert next_step("discord", 400, 0, 0) == ("failed", 2)
    assert next_step("slack", 429, 30, 0) == ("pending", 30)
    assert next_step("json", 503, float("inf"), 0) == ("pending", 86_400)
    assert next_step("json", 500, 0, len(RETRY_SECONDS)) == ("pending", None)


def test_three_retries_come_within_a_minute_despite_a_crash_and_silence():
    polling = 3 * 1.5
    assert CLAIM_SECONDS + 2 * TIMEOUT_SECONDS + sum(RETRY_SECONDS[:3]) + polling < 60


def test_retry_after_is_seconds_or_a_date():
    given = ["7", "0.5", "Thu, 01 Jan 1970 00:02:00 GMT", "-3", "nan", "soon", ""]
    assert [seconds_to_wait(each, 100) for each in given] == [7, 0.5, 20, 0, 0, 0, 0]
