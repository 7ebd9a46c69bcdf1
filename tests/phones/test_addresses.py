"""Which address the code holds. The adapters are made up, and nothing listens."""

import ifaddr
import pytest

from vtt.phones import hub
from vtt.phones.addresses import addresses


@pytest.fixture
def adapters(monkeypatch):
    def have(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


@pytest.fixture
def listening(monkeypatch):
    """The hosts that a stand-in for the server has open."""
    hosts = []

    class Server:
        def __init__(self, host, port, key, wake):
            self.host, self.port = host, port
            hosts.append(host)

        def close(self):
            hosts.remove(self.host)

    monkeypatch.setattr(hub, "Server", Server)
    return hosts


def test_the_rooms_network_comes_before_containers_tunnels_and_unplugged_cables(adapters):
    adapters(
        lo="127.0.0.1",
        eth0="169.254.3.4",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        six=("fe80::1", 0, 2),
        wlan0="10.0.0.7",
    )
    assert [address.host for address in addresses()] == ["10.0.0.7", "192.168.56.1", "172.17.0.1", "169.254.3.4"]


def test_a_computer_on_no_network_has_only_loopback(adapters):
    adapters(lo="127.0.0.1")
    assert [address.host for address in addresses()] == ["127.0.0.1"]


def test_the_gms_choice_of_address_is_kept_while_the_computer_has_it(adapters, listening):
    adapters(wlan0="192.168.1.5", eth0="10.0.0.7")
    phones = hub.Phones(print)
    assert phones.address.startswith("http://192.168.1.5:7420/")
    phones.move_to("10.0.0.7")
    assert listening == ["10.0.0.7"]
    assert hub.Phones(print).address == phones.address == f"http://10.0.0.7:7420/{phones.seating.key}/"
    adapters(wlan0="192.168.1.9")
    assert hub.Phones(print).host == "192.168.1.9"


def test_the_code_names_a_real_address_when_every_adapter_listens(adapters, listening):
    adapters(wlan0="192.168.1.5")
    assert hub.Phones(print, "0.0.0.0", 9000).address.startswith("http://192.168.1.5:9000/")
