"""Making the user's proxy variables readable by httpx, which Prefect's client and the sources use.

httpx parses every one of them when a client is made, even a client that only talks to loopback.
"""

import os
import re

from hottopic.errors import HottopicError

PROXY_VARIABLES = ("all_proxy", "http_proxy", "https_proxy")


def normalise_proxy_variables() -> None:
    """Respell the variables in this process and its children. None is removed: that would bypass a proxy."""
    for name, value in list(os.environ.items()):
        if name.lower() in PROXY_VARIABLES:
            # GNOME exports socks://. httpx speaks only version 5, which nearly every SOCKS server accepts.
            value = re.sub(r"(?i)^socks4?://", "socks5://", value.strip())
            os.environ[name] = re.sub(r"(?i)^socks4a://", "socks5h://", value)
        elif name.lower() == "no_proxy":
            os.environ[name] = ",".join(map(_spell_host, value.split(",")))
    if names := [name for name in os.environ if name.lower() in (*PROXY_VARIABLES, "no_proxy")]:
        _check_readable(names)


def _check_readable(names: list[str]) -> None:
    import httpx  # only now, since its import would delay the start of Prefect's server

    try:
        httpx.Client(verify=False).close()
    except (ValueError, httpx.InvalidURL):
        # The library's message quotes the address, which can hold a password.
        raise HottopicError(
            f"The proxy settings ({', '.join(sorted(names))}) cannot be read. A proxy's address is "
            "http://, https:// or socks5:// and then host:port, and NO_PROXY lists hosts between commas."
        ) from None


def _spell_host(host: str) -> str:
    """Return an IPv6 entry of NO_PROXY as a bare address: httpx fails on brackets and on a prefix length."""
    ipv6 = re.fullmatch(r"\s*\[?([0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*)(\](:\d+)?)?(/\d+)?\s*", host)
    return ipv6[1] if ipv6 else host
