"""The address that a request comes from, for counting sockets."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

_OWN_NETWORKS = tuple(
    map(
        ip_network,
        ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"),
    )
)


def client_address(peer: str | None, forwarded_for: str) -> str:
    """Returns the client's address. Only a loopback or private proxy's header is believed.

    An IPv6 subscriber has a whole /64, so that counts as one address.
    """
    address = _parse(peer or "")
    for hop in reversed(forwarded_for.split(",")):
        if address is None or not any(address in network for network in _OWN_NETWORKS):
            break
        if (earlier := _parse(hop)) is None:
            break
        address = earlier
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
